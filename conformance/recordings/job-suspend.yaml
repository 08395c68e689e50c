apiVersion: podscope/v1
kind: Scenario
title: Suspending deletes the pods and restarts the deadline
kubernetes: '1.34'
duration: 40s
actions:
- at: 6s
  do: patch
  target: job/demo
  patch:
    spec: {suspend: true}
- at: 14s
  do: patch
  target: job/demo
  patch:
    spec: {suspend: false}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  activeDeadlineSeconds: 16
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, trap 'sleep 3; exit 143' TERM; sleep 3600 & wait]
