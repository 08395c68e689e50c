{apiVersion: podscope/v1, kind: Scenario, title: An init container fails under OnFailure, kubernetes: '1.34', duration: 40s}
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
        command: [sh, -c, exit 1]
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, 'true']
