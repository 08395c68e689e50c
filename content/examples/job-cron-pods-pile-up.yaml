apiVersion: batch/v1
kind: CronJob
metadata:
  name: export
spec:
  schedule: "* * * * *"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - name: export
            image: example/export:1
          - name: cloud-sql-proxy
            image: gcr.io/cloud-sql-connectors/cloud-sql-proxy:2.14.0
            args:
            - --port=5432
            - shop:europe-west1:orders
---
apiVersion: podscope/v1
kind: Scenario
title: CronJob pods pile up
description: >-
  The database proxy outlives every run. Each schedule
  adds a pod that is never cleaned up, and the bill
  grows.
containers:
  export: {runsFor: 15s}
duration: 4m50s
