apiVersion: v1
kind: Pod
metadata:
  name: shop
  labels:
    sidecar.istio.io/inject: "true"
spec:
  containers:
  - name: app
    image: example/shop:1
---
apiVersion: podscope/v1
kind: Scenario
title: The first outbound calls fail in a mesh
description: >-
  Connection refused at start-up: traffic is already
  redirected to istio-proxy, and Envoy is not ready yet.
# From 1.33 Istio injects a native sidecar.
kubernetes: "1.32"
containers:
  istio-proxy: {startup: 6s}
  app:
    needs:
    - {service: payments.example.com, when: start}
duration: 40s
