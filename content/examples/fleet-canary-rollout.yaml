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
  replicas: 9
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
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
title: An app rollout doubles the canaries
description: >-
  80% of nine pods leaves one canary. The surge pod of
  a rollout makes it ten pods and two canaries, and
  the SidecarSet never moves a pod back.
duration: 8m
actions:
- at: 1m
  do: patch
  target: sidecarset/agent
  patch:
    spec:
      customVersion: v2
      containers:
      - {name: agent, image: example/agent:2}
- {at: 4m, do: setImage, container: app, image: example/app:2}
