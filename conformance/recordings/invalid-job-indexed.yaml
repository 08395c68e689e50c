apiVersion: podscope/v1
kind: Scenario
title: An indexed Job without completions
kubernetes: '1.34'
duration: 1s
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  completionMode: Indexed
  parallelism: 2
  successPolicy:
    rules:
    - {}
  template:
    metadata:
      labels: {app: demo}
    spec:
      restartPolicy: Never
      containers:
      - {name: app, image: 'busybox:1.35'}
