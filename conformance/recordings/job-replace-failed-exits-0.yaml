apiVersion: podscope/v1
kind: Scenario
title: Under podReplacementPolicy Failed, a deleted pod can succeed
kubernetes: '1.34'
duration: 26s
actions:
- {at: 6s, do: delete, target: job/demo, pod: 0}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  podReplacementPolicy: Failed
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, trap 'sleep 4; exit 0' TERM; sleep 3600 & wait]
