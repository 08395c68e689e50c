apiVersion: podscope/v1
kind: Scenario
title: Per-index fields on a Job without indexes
kubernetes: '1.34'
duration: 1s
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimitPerIndex: 1
  maxFailedIndexes: 1
  successPolicy:
    rules:
    - {succeededCount: 1}
  template:
    metadata:
      labels: {app: demo}
    spec:
      restartPolicy: Never
      containers:
      - {name: app, image: 'busybox:1.35'}
