apiVersion: v1
kind: Pod
metadata:
  name: api
spec:
  terminationGracePeriodSeconds: 50
  containers:
  - name: api
    image: example/api:1
    lifecycle:
      preStop:
        exec:
          command: [sleep, "40"]
---
apiVersion: podscope/v1
kind: Scenario
title: Lengthen the grace period
description: >-
  It covers the hook and the shutdown.
actions:
- {at: 10s, do: delete}
