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
      httpGet: {path: /alive, port: 8080}
      periodSeconds: 5
---
apiVersion: podscope/v1
kind: Scenario
title: Check the database in readiness only
description: >-
  The pod leaves its Service during the outage, and
  comes back without a restart.
containers:
  api:
    health:
      /health: {follows: db.example.com}
actions:
- {at: 20s, do: outage, service: db.example.com, for: 1m}
duration: 2m
