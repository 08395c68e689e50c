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
            vault.hashicorp.com/agent-pre-populate-only: "true"
        spec:
          restartPolicy: Never
          containers:
          - name: invoice
            image: example/invoice:1
---
apiVersion: podscope/v1
kind: Scenario
title: Inject only the init container
description: >-
  The secrets are written before the work starts, and no
  agent stays behind.
containers:
  invoice: {runsFor: 10s}
duration: 3m50s
