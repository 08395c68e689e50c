apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 3
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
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
---
apiVersion: podscope/v1
kind: Scenario
title: A rolling update, one pod at a time
description: >-
  Each new pod has to be Ready before an old one goes,
  so a slow start makes a slow rollout.
containers:
  web: {startup: 8s, shutdown: 3s}
actions:
- {at: 20s, do: setImage, image: example/web:2}
