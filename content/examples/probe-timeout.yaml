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
      # timeoutSeconds is 1 unless it is set.
---
apiVersion: podscope/v1
kind: Scenario
title: A slow probe restarts a healthy app
description: >-
  "Liveness probe failed: command timed out". The check
  takes three seconds, and the default timeout is one.
containers:
  scheduler: {probeLatency: 3s}
duration: 2m
