apiVersion: podscope/v1
kind: Scenario
title: A deleted pod is replaced while it still terminates
kubernetes: '1.34'
duration: 34s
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
        command: [sh, -c, trap 'sleep 18; exit 143' TERM; sleep 3600 & wait]
