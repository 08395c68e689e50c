apiVersion: v1
kind: Pod
metadata:
  name: shop
  labels:
    sidecar.istio.io/inject: "true"
  annotations:
    proxy.istio.io/config: |
      holdApplicationUntilProxyStarts: true
spec:
  containers:
  - name: app
    image: example/shop:1
---
apiVersion: podscope/v1
kind: Scenario
title: Hold the app until the proxy starts
description: >-
  The proxy goes first, and its postStart hook keeps the
  app waiting.
# From 1.33 Istio injects a native sidecar.
kubernetes: "1.32"
containers:
  istio-proxy: {startup: 6s}
  app:
    needs:
    - {service: payments.example.com, when: start}
duration: 40s
