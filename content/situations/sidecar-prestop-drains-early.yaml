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
    lifecycle:
      preStop:
        exec:
          command: [curl, -X, POST, localhost:9901/drain_listeners]
  containers:
  - name: app
    image: example/shop:1
---
apiVersion: podscope/v1
kind: Scenario
title: A native proxy drains while the app still works
description: >-
  A sidecar's SIGTERM waits for the app, but its preStop
  hook runs as soon as the deletion begins.
containers:
  app:
    shutdown: 10s
    needs:
    - {port: 10000, when: stop}
actions:
- {at: 15s, do: delete}
