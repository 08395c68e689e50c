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
          initContainers:
          - name: cloud-sql-proxy
            image: gcr.io/cloud-sql-connectors/cloud-sql-proxy:2.14.0
            args:
            - --port=5432
            - shop:europe-west1:orders
            restartPolicy: Always
          containers:
          - name: export
            image: example/export:1
---
apiVersion: podscope/v1
kind: Scenario
title: Make the proxy a native sidecar
description: >-
  Each run ends with its work, before the next begins.
containers:
  export: {runsFor: 15s}
duration: 4m50s
