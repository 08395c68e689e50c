apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  containers:
  - name: app
    image: example/shop:1
    # Never part of Kubernetes.
    requires: [db]
    after: [db]
  - name: metrics
    image: example/metrics:1
    wants: [db]
    after: [db]
  - name: db
    image: example/db:1
    startupProbe:
      tcpSocket: {port: 5432}
      periodSeconds: 1
      failureThreshold: 30
---
apiVersion: podscope/v1
kind: Scenario
title: Dependencies as systemd has them
description: >-
  When the database crashes, the app that requires it
  restarts too. The container that only wants it is left
  alone.
proposals: [dependency-graph]
containers:
  db: {startup: 6s}
  app: {shutdown: 3s}
actions:
- {at: 20s, do: crash, container: db}
- {at: 45s, do: delete}
