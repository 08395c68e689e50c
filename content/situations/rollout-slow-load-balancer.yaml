apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: web
        image: example/web:1
        readinessProbe:
          httpGet: {path: /healthz, port: 8080}
          periodSeconds: 2
        lifecycle:
          preStop:
            sleep: {seconds: 15}
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: {app: web}
  ports:
  - port: 8080
---
apiVersion: podscope/v1
kind: Scenario
title: Still 502s with a preStop sleep
description: >-
  The load balancer needs 40 seconds to drop a pod, and
  the hook covers 15.
traffic: {routingLag: 40s}
actions:
- {at: 1m, do: rollout}
duration: 3m
