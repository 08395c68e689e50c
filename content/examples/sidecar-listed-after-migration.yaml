apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  initContainers:
  - name: migrate
    image: postgres:17
    command:
    - sh
    - -c
    - |
      until pg_isready -h localhost; do sleep 2; done
      echo migrated
  - name: db-proxy
    image: example/db-proxy:1
    restartPolicy: Always
    ports:
    - containerPort: 5432
  containers:
  - name: app
    image: example/shop:1
---
apiVersion: podscope/v1
kind: Scenario
title: The migration waits for a later sidecar
description: >-
  Stuck at Init:0/2, waiting for the database. Init
  containers start in order, and the proxy is listed
  second.
duration: 40s
