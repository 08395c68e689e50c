apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  initContainers:
  - name: db-proxy
    image: example/db-proxy:1
    restartPolicy: Always
    ports:
    - containerPort: 5432
  - name: migrate
    image: postgres:17
    command:
    - sh
    - -c
    - |
      until pg_isready -h localhost; do sleep 2; done
      echo migrated
  containers:
  - name: app
    image: example/shop:1
---
apiVersion: podscope/v1
kind: Scenario
title: List the sidecar first
description: >-
  It is running by the time the migration asks for it.
duration: 40s
