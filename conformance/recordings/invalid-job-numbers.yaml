apiVersion: podscope/v1
kind: Scenario
title: A Job with bad numbers
kubernetes: '1.34'
duration: 1s
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  parallelism: -1
  backoffLimit: -1
  activeDeadlineSeconds: -1
  ttlSecondsAfterFinished: -1
  completionMode: indexed
  maxFailedIndexes: 1
  podReplacementPolicy: Never
  template:
    metadata:
      labels: {app: demo}
    spec:
      restartPolicy: Never
      containers:
      - {name: app, image: 'busybox:1.35'}
