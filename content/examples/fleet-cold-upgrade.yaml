apiVersion: apps.kruise.io/v1beta1
kind: SidecarSet
metadata:
  name: proxy
spec:
  selector:
    matchLabels: {app: web}
  containers:
  - name: proxy
    image: example/proxy:1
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
      containers:
      - name: app
        image: example/app:1
---
apiVersion: podscope/v1
kind: Scenario
title: A cold upgrade leaves a pod without its proxy
description: >-
  A SidecarSet changes the image in place, one pod at
  a time. The old proxy stops before the new one
  starts.
duration: 3m
images:
  example/proxy:1: {shutdown: 8s}
actions:
- {at: 30s, do: setImage, target: sidecarset/proxy, container: proxy, image: example/proxy:2}
