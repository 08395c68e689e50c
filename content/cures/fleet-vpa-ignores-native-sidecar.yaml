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
title: The proposed NativeSidecar gate
description: >-
  With the gate, which upstream has not shipped, the
  proxy gets a target like any other container.
featureGates: {NativeSidecar: true}
duration: 3d
containers:
  app:
    cpu: 500m
    memory: 512Mi
  proxy:
    cpu: {base: 300m, dailyPeak: 800m}
    memory: 200Mi
