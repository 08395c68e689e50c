apiVersion: v1
kind: Pod
metadata:
  name: scheduler
spec:
  containers:
  - name: scheduler
    image: example/scheduler:1
    livenessProbe:
      exec:
        command: [scheduler, check]
      timeoutSeconds: 10
---
apiVersion: podscope/v1
kind: Scenario
title: Raise timeoutSeconds
description: >-
  The check has time to answer.
containers:
  scheduler: {probeLatency: 3s}
duration: 2m
