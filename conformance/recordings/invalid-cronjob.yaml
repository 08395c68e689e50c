apiVersion: podscope/v1
kind: Scenario
title: A CronJob with a bad schedule, zone and name
kubernetes: '1.34'
duration: 1s
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn}
spec:
  jobTemplate:
    spec:
      template:
        metadata:
          labels: {app: demo}
        spec:
          restartPolicy: Never
          containers:
          - {name: app, image: 'busybox:1.35'}
  schedule: 61 * * * *
  timeZone: Mars/Olympus
  concurrencyPolicy: Skip
  startingDeadlineSeconds: -1
  failedJobsHistoryLimit: -1
