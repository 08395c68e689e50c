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
      os: {name: linux}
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
          stopSignal: SIGTERM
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
title: Set the stop signal
description: >-
  lifecycle.stopSignal overrides the image. STOPSIGNAL
  in the Dockerfile does the same without the gate.
featureGates: {ContainerStopSignals: true}
images:
  example/web:
    stopSignal: SIGQUIT
    handles: [SIGTERM]
    shutdown: 6s
traffic: {duration: 5s}
actions:
- {at: 15s, do: rollout}
duration: 70s
