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
    updateMode: InPlaceOrRecreate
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
title: Resize in place
description: >-
  The same targets reach the running pods, and nothing
  restarts.
duration: 4d
containers:
  app:
    startup: 40s
    cpu: {base: 150m, dailyPeak: 900m}
    memory: 400Mi
