apiVersion: batch/v1
kind: Job
metadata:
  name: report
spec:
  template:
    spec:
      restartPolicy: Never
      initContainers:
      - name: proxy
        image: gcr.io/cloud-sql-connectors/cloud-sql-proxy:2.14.0
        args: [--port=5432, "shop:europe-west1:orders"]
        restartPolicy: Always
      containers:
      - name: report
        image: example/report:1
        command: [sh, -c, /app/report]
---
apiVersion: podscope/v1
kind: Scenario
title: The nightly report
duration: 3m
containers:
  report:
    runsFor: 20s
    needs: [{port: 5432, from: proxy, without: retry}]
expect:
- name: The report is written
  container: report
  exitCode: 0
- name: The Job completes within a minute
  job: Complete
  within: 1m
