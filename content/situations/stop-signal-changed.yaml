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
        command: [tini, --, ./server]
        lifecycle:
          preStop:
            sleep: {seconds: 3}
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
title: Requests are cut after a base image update
description: >-
  The new base image stops with SIGQUIT. The program
  handles only SIGTERM, so it dies at once with requests
  in flight.
images:
  example/web:
    stopSignal: SIGQUIT
    handles: [SIGTERM]
    shutdown: 6s
traffic: {duration: 5s}
actions:
- {at: 15s, do: rollout}
duration: 70s
