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
      periodSeconds: 2
---
apiVersion: podscope/v1
kind: Scenario
title: Probe more often
description: >-
  Ready follows within two seconds.
containers:
  api: {startup: 10s}
duration: 50s
