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
    canary: {replicas: 1}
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
title: The proposed stable canary
description: >-
  The count of canaries does not depend on the number
  of pods.
proposals: [stable-canary]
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
