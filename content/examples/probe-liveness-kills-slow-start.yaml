apiVersion: v1
kind: Pod
metadata:
  name: api
spec:
  containers:
  - name: api
    image: example/api:1
    livenessProbe:
      httpGet: {path: /healthz, port: 8080}
      periodSeconds: 10
      failureThreshold: 3
    # The cure: liveness waits until this has passed.
    # startupProbe:
    #   httpGet: {path: /healthz, port: 8080}
    #   periodSeconds: 5
    #   failureThreshold: 24
---
apiVersion: podscope/v1
kind: Scenario
title: Liveness kills a slow starter
description: >-
  The app needs 45 seconds and the probe allows about 30,
  so it restarts for ever with "Liveness probe failed".
containers:
  api: {startup: 45s}
duration: 3m
