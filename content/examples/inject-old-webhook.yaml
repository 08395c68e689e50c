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
title: A webhook drops restartPolicy
description: >-
  Stuck at Init:0/1, and only the sidecar runs. A
  webhook built before 1.28 has made it an init
  container that never exits.
inject: [old-webhook]
duration: 40s
