apiVersion: v1
kind: Pod
metadata:
  name: api
spec:
  containers:
  - name: api
    image: example/api:1
    readinessProbe:
      httpGet: {path: /healthz, port: 8080}
      initialDelaySeconds: 5
      periodSeconds: 30
---
apiVersion: podscope/v1
kind: Scenario
title: Up in 10 seconds, Ready after 30
description: >-
  The pod is slow to become Ready and sits at 0/1
  Running: the next readiness probe is a whole period
  away.
containers:
  api: {startup: 10s}
duration: 50s
