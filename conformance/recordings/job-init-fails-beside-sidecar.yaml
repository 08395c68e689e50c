{apiVersion: podscope/v1, kind: Scenario, title: An init container fails and its sidecar is slow to stop, kubernetes: '1.34', duration: 38s}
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
        command: [sh, -c, trap 'echo stopping; sleep 7; exit 0' TERM; sleep 3600 & wait]
        restartPolicy: Always
      - name: setup
        image: busybox:1.35
        command: [sh, -c, sleep 1; exit 1]
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, 'true']
