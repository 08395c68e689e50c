apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  containers:
  - name: app
    image: example/shop:1
---
apiVersion: podscope/v1
kind: Scenario
title: Gate on a native sidecar
description: >-
  Its startup probe holds the app back for as long as
  the proxy needs.
inject: [istio-native]
containers:
  istio-proxy: {startup: 80s}
  app:
    needs:
    - {service: payments.example.com, when: start}
duration: 2m
