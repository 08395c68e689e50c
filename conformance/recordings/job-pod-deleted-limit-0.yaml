apiVersion: podscope/v1
kind: Scenario
title: Deleting the only pod uses up backoffLimit 0
kubernetes: '1.34'
duration: 22s
actions:
- {at: 6s, do: delete, target: job/demo, pod: 0}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, trap 'sleep 7; exit 143' TERM; sleep 3600 & wait]
