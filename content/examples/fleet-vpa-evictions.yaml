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
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 4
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
          requests: {cpu: 100m, memory: 128Mi}
---
apiVersion: podscope/v1
kind: Scenario
title: VPA evicts pods to resize them
description: >-
  While the Vertical Pod Autoscaler learns the daily
  cycle, each step of its target costs every pod an
  eviction.
duration: 4d
containers:
  app:
    startup: 40s
    cpu: {base: 150m, dailyPeak: 900m}
    memory: 400Mi
