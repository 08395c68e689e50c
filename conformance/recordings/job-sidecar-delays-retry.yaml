{apiVersion: podscope/v1, kind: Scenario, title: A slow sidecar and the back-off, kubernetes: '1.34', duration: 42s}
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
      - name: proxy
        image: busybox:1.35
        command: [sh, -c, trap 'sleep 7; exit 0' TERM; sleep 3600 & wait]
        restartPolicy: Always
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, sleep 3; exit 1]
