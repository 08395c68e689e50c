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
    upgradeStrategy:
      upgradeType: HotUpgrade
      hotUpgradeEmptyImage: example/empty:1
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
title: A hot upgrade
description: >-
  The new proxy starts in the idle container, and the
  old one stops only after that.
duration: 3m
images:
  example/proxy:1: {shutdown: 8s}
actions:
- {at: 30s, do: setImage, target: sidecarset/proxy, container: proxy, image: example/proxy:2}
