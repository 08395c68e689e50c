apiVersion: podscope/v1
kind: Scenario
title: Success rules past the completions
kubernetes: '1.34'
duration: 1s
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  completionMode: Indexed
  completions: 3
  backoffLimitPerIndex: 1
  maxFailedIndexes: 4
  successPolicy:
    rules:
    - {succeededCount: 4}
    - {succeededIndexes: 0-5}
  template:
    metadata:
      labels: {app: demo}
    spec:
      restartPolicy: OnFailure
      containers:
      - {name: app, image: 'busybox:1.35'}
