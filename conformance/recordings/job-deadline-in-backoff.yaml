{apiVersion: podscope/v1, kind: Scenario, title: The deadline counts the back-off, kubernetes: '1.34', duration: 20s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  activeDeadlineSeconds: 10
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, sleep 3; exit 1]
