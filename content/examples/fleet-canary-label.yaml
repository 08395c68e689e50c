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
    selector:
      matchLabels: {canary: "yes"}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 5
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
title: A labelled canary is lost with its pod
description: >-
  The SidecarSet upgrades the pod that was labelled by
  hand. Its replacement has no such label, so the
  canary ends and nothing says so.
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
- at: 1m
  do: patch
  pod: 0
  patch:
    metadata:
      labels: {canary: "yes"}
- {at: 4m, do: evict, pod: 0}
