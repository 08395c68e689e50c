{apiVersion: podscope/v1, kind: Scenario, title: A failed init container and the back-off, kubernetes: '1.34', duration: 34s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      initContainers:
      - name: setup
        image: busybox:1.35
        command: [sh, -c, sleep 6; exit 1]
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, sleep 3]
