apiVersion: podscope/v1
kind: Scenario
title: Deleting a Job deletes its pods
kubernetes: '1.34'
duration: 18s
actions:
- {at: 6s, do: delete, target: job/demo}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, trap 'sleep 3; exit 143' TERM; sleep 3600 & wait]
