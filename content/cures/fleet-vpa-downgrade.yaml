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
          requests: {cpu: 920m, memory: 240Mi}
      containers:
      - name: app
        image: example/app:1
        resources:
          requests: {cpu: 100m, memory: 128Mi}
---
apiVersion: podscope/v1
kind: Scenario
title: Copy the target into the template first
description: >-
  New pods keep the size that VPA found, with or
  without the gate.
featureGates: {NativeSidecar: true}
duration: 3d
containers:
  app:
    cpu: 500m
    memory: 512Mi
  proxy:
    cpu: {base: 300m, dailyPeak: 800m}
    memory: 200Mi
actions:
- {at: 36h, do: setGate, gate: NativeSidecar, enabled: false}
- {at: 2d, do: rollout}
