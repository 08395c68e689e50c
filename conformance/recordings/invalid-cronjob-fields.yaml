apiVersion: podscope/v1
kind: Scenario
title: A schedule with seconds, for a Job that restarts
kubernetes: '1.34'
duration: 1s
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: demo}
spec:
  jobTemplate:
    spec:
      template:
        metadata:
          labels: {app: demo}
        spec:
          containers:
          - {name: app, image: 'busybox:1.35'}
  schedule: 0 */5 * * * *
