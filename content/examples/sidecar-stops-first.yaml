apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  containers:
  - name: app
    image: example/shop:1
  - name: db-proxy
    image: example/db-proxy:1
    ports:
    - containerPort: 5432
---
apiVersion: podscope/v1
kind: Scenario
title: The proxy stops before the app
description: >-
  Connection refused during shutdown. Plain containers
  get SIGTERM together, so the clean-up loses its
  database.
containers:
  app:
    shutdown: 10s
    needs:
    - {port: 5432, when: stop}
actions:
- {at: 15s, do: delete}
