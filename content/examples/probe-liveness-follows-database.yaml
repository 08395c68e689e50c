apiVersion: v1
kind: Pod
metadata:
  name: api
spec:
  containers:
  - name: api
    image: example/api:1
    readinessProbe:
      httpGet: {path: /health, port: 8080}
      periodSeconds: 5
    livenessProbe:
      httpGet: {path: /health, port: 8080}
      periodSeconds: 5
---
apiVersion: podscope/v1
kind: Scenario
title: A database outage restarts the app
description: >-
  The liveness probe checks the database, so a minute of
  maintenance brings restarts that cannot help.
containers:
  api:
    health:
      /health: {follows: db.example.com}
actions:
- {at: 20s, do: outage, service: db.example.com, for: 1m}
duration: 2m
