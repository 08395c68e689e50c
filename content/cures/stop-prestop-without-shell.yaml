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
            sleep: {seconds: 5}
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
title: Use the sleep action
description: >-
  The kubelet does the sleeping, so the image needs no
  program for it.
images:
  example/web: {shell: none}
actions:
- {at: 15s, do: rollout}
duration: 45s
