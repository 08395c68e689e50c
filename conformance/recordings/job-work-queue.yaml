apiVersion: podscope/v1
kind: Scenario
title: Without completions, the first success ends new pods
kubernetes: '1.34'
duration: 30s
actions:
- {at: 5s, do: kill, target: job/demo, pod: 0, container: work}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  parallelism: 3
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, sleep 9]
