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
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      initContainers:
      - name: proxy
        image: example/proxy:1
        restartPolicy: Always
        resources:
          requests: {cpu: 50m, memory: 64Mi}
      containers:
      - name: app
        image: example/app:1
        resources:
          requests: {cpu: 100m, memory: 128Mi}
---
apiVersion: podscope/v1
kind: Scenario
title: VPA ignores a native sidecar
description: >-
  The Vertical Pod Autoscaler sizes the app and never
  looks at init containers, so the proxy goes on
  requesting a fraction of what it uses.
duration: 3d
containers:
  app:
    cpu: 500m
    memory: 512Mi
  proxy:
    cpu: {base: 300m, dailyPeak: 800m}
    memory: 200Mi
