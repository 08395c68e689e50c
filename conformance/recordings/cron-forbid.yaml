{apiVersion: podscope/v1, kind: Scenario, title: A slow run holds the next one back, kubernetes: '1.34', duration: 130s}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: demo}
spec:
  schedule: '* * * * *'
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - name: work
            image: busybox:1.35
            command: [sh, -c, trap 'sleep 4; exit 143' TERM; sleep 75 & wait]
