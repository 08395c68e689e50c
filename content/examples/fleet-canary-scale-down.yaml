apiVersion: apps.kruise.io/v1beta1
kind: SidecarSet
metadata:
  name: agent
spec:
  customVersion: v1
  selector:
    matchLabels: {app: web}
  containers:
  - name: agent
    image: example/agent:1
    readinessProbe: {tcpSocket: {port: 9000}}
  injectionStrategy:
    revision: {customVersion: v1, policy: Always}
  updateStrategy:
    partition: 80%
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 10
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
title: Scaling down leaves too many canaries
description: >-
  A partition of 80% gives two canaries in ten pods.
  An hour later the app shrinks to five, both canaries
  happen to survive, and the SidecarSet never moves a
  pod back.
duration: 65m
seed: 1
actions:
- at: 1m
  do: patch
  target: sidecarset/agent
  patch:
    spec:
      customVersion: v2
      containers:
      - name: agent
        image: example/agent:2
        readinessProbe: {tcpSocket: {port: 9000}}
- {at: 1h, do: scale, replicas: 5}
