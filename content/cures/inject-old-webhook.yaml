apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  initContainers:
  - name: log-shipper
    image: example/shipper:1
    restartPolicy: Always
  containers:
  - name: app
    image: example/shop:1
---
apiVersion: podscope/v1
kind: Scenario
title: Update the webhook
description: >-
  The field reaches the kubelet, and the app starts
  beside its sidecar.
duration: 40s
