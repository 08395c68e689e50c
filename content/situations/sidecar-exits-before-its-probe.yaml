apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  initContainers:
  - name: config
    image: busybox:1.35
    restartPolicy: Always
    command:
    - sh
    - -c
    - touch /tmp/fetched
    startupProbe:
      exec:
        command: [test, -f, /tmp/fetched]
      initialDelaySeconds: 2
      periodSeconds: 2
  containers:
  - name: app
    image: example/shop:1
---
apiVersion: podscope/v1
kind: Scenario
title: The sidecar exits before its probe
description: >-
  It does its work and exits 0 before the startup probe
  can pass, so it restarts for ever and the app never
  starts.
duration: 1m
