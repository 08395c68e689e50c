apiVersion: podscope/v1
kind: Scenario
title: Lowering parallelism deletes a pod
kubernetes: '1.34'
duration: 26s
actions:
- at: 6s
  do: patch
  target: job/demo
  patch:
    spec: {parallelism: 1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  parallelism: 2
  completions: 4
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, trap 'sleep 3; exit 143' TERM; sleep 3600 & wait]
