apiVersion: podscope/v1
kind: Scenario
title: A time zone inside the schedule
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
          restartPolicy: Never
          containers:
          - {name: app, image: 'busybox:1.35'}
  schedule: CRON_TZ=UTC @sometimes
