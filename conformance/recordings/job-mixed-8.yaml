{apiVersion: podscope/v1, kind: Scenario, title: A random Job under OnFailure, kubernetes: '1.34', duration: 56s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: OnFailure
      initContainers:
      - name: setup
        image: busybox:1.35
        command: [sh, -c, sleep 2]
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, sleep 2; exit 0]
