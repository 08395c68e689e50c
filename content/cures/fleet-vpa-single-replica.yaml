apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata:
  name: web
spec:
  targetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web
  updatePolicy:
    updateMode: Recreate
    minReplicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: app
        image: example/app:1
        resources:
          requests: {cpu: 100m, memory: 256Mi}
          limits: {memory: 384Mi}
---
apiVersion: podscope/v1
kind: Scenario
title: Set minReplicas to 1
description: >-
  The pod is replaced by one with a higher request and
  a limit in proportion.
duration: 2d
containers:
  app:
    cpu: 100m
    memory:
      base: 200Mi
      spike: {to: 600Mi, every: 6h, for: 5m}
