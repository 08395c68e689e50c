apiVersion: v1
kind: Pod
metadata:
  name: worker
spec:
  terminationGracePeriodSeconds: 600
  containers:
  - name: worker
    image: example/worker:1
    livenessProbe:
      httpGet: {path: /healthz, port: 8080}
      terminationGracePeriodSeconds: 10
---
apiVersion: podscope/v1
kind: Scenario
title: Give the probe its own grace period
description: >-
  A liveness kill waits ten seconds. A deletion still
  gets ten minutes.
actions:
- {at: 20s, do: hang}
duration: 12m
