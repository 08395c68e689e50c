apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  initContainers:
  - name: envoy
    image: envoyproxy/envoy:v1.31.0
    restartPolicy: Always
    ports:
    - containerPort: 10000
  containers:
  - name: app
    image: example/shop:1
---
apiVersion: podscope/v1
kind: Scenario
title: Remove the hook
description: >-
  The proxy serves until the app has exited.
containers:
  app:
    shutdown: 10s
    needs:
    - {port: 10000, when: stop}
actions:
- {at: 15s, do: delete}
