apiVersion: podscope/v1
kind: Scenario
title: A deleted pod fails even if it exits 0
kubernetes: '1.34'
duration: 28s
actions:
- {at: 6s, do: delete, target: job/demo, pod: 0}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, trap 'sleep 4; exit 0' TERM; sleep 3600 & wait]
