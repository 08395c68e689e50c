apiVersion: v1
kind: Pod
metadata:
  name: worker
spec:
  terminationGracePeriodSeconds: 600
  containers:
  - name: worker
    image: example/worker:1
    livenessProbe:
      httpGet: {path: /healthz, port: 8080}
---
apiVersion: podscope/v1
kind: Scenario
title: A hung container takes ten minutes to restart
description: >-
  Liveness fails, but the frozen process does not act on
  SIGTERM, and the kubelet waits out the pod's whole
  grace period.
actions:
- {at: 20s, do: hang}
duration: 12m
