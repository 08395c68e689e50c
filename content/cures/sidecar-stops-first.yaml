apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  initContainers:
  - name: db-proxy
    image: example/db-proxy:1
    ports:
    - containerPort: 5432
    restartPolicy: Always
  containers:
  - name: app
    image: example/shop:1
---
apiVersion: podscope/v1
kind: Scenario
title: Make the proxy a native sidecar
description: >-
  It is signalled only after the app has exited.
containers:
  app:
    shutdown: 10s
    needs:
    - {port: 5432, when: stop}
actions:
- {at: 15s, do: delete}
