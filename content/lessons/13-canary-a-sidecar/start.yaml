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
    partition: 9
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
        image: example/web:1
---
apiVersion: podscope/v1
kind: Scenario
title: One canary, please
duration: 9m
actions:
- at: 1m
  do: patch
  target: sidecarset/agent
  patch:
    spec:
      customVersion: v2
      containers:
      - {name: agent, image: example/agent:2}
- {at: 3m, do: scale, target: deployment/web, replicas: 14}
- {at: 6m, do: scale, target: deployment/web, replicas: 6}
expect:
- name: One canary among 10 pods
  image: example/agent:2
  pods: 1
  at: 2m30s
- name: One canary among 14 pods
  image: example/agent:2
  pods: 1
  at: 5m30s
- name: One canary among 6 pods
  image: example/agent:2
  pods: 1
  at: 8m30s
