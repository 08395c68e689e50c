apiVersion: v1
kind: Pod
metadata:
  name: api
spec:
  containers:
  - name: api
    image: example/api:1
    livenessProbe:
      httpGet: {path: /healthz, port: 8080}
      periodSeconds: 10
      failureThreshold: 3
    startupProbe:
      httpGet: {path: /healthz, port: 8080}
      periodSeconds: 5
      failureThreshold: 24
---
apiVersion: podscope/v1
kind: Scenario
title: Add a startup probe
description: >-
  It allows two minutes, and liveness begins only when
  it has passed.
containers:
  api: {startup: 45s}
duration: 3m
