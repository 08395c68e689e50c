apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  terminationGracePeriodSeconds: 30
  initContainers:
  - name: proxy
    image: example/proxy:1
    # This line makes it a sidecar.
    restartPolicy: Always
    # What follows waits for this probe.
    startupProbe:
      httpGet: {path: /ready, port: 9901}
      periodSeconds: 2
      failureThreshold: 15
  - name: migrate
    image: example/migrate:1
  containers:
  - name: app
    image: example/shop:1
    readinessProbe:
      httpGet: {path: /healthz, port: 8080}
      periodSeconds: 3
    lifecycle:
      preStop:
        sleep: {seconds: 5}
---
apiVersion: podscope/v1
kind: Scenario
title: A sidecar starts first and stops last
description: >-
  The migration and the app wait for the proxy's
  startup probe, and the proxy outlives them both.
# What a manifest cannot say. Try shutdown: 40s.
containers:
  proxy: {startup: 5s, shutdown: 3s}
  migrate: {runsFor: 6s}
  app: {startup: 4s, shutdown: 6s}
actions:
- {at: 30s, do: delete}
