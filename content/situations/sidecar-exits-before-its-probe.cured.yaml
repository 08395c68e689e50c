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
    - touch /tmp/fetched; sleep infinity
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
title: Keep the sidecar running
description: >-
  The probe finds it alive.
duration: 1m
