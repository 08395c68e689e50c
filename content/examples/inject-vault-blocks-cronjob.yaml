apiVersion: batch/v1
kind: CronJob
metadata:
  name: invoice
spec:
  schedule: "* * * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        metadata:
          annotations:
            vault.hashicorp.com/agent-inject: "true"
            vault.hashicorp.com/agent-inject-secret-db: db/creds
        spec:
          restartPolicy: Never
          containers:
          - name: invoice
            image: example/invoice:1
---
apiVersion: podscope/v1
kind: Scenario
title: A CronJob runs once and never again
description: >-
  The injected Vault agent keeps the first run alive,
  and concurrencyPolicy Forbid skips every later
  schedule.
containers:
  invoice: {runsFor: 10s}
duration: 3m50s
