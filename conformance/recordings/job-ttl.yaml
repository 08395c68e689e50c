{apiVersion: podscope/v1, kind: Scenario, title: ttlSecondsAfterFinished removes the pods, kubernetes: '1.34', duration: 22s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  ttlSecondsAfterFinished: 6
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, sleep 3]
