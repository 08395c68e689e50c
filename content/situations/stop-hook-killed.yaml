apiVersion: v1
kind: Pod
metadata:
  name: api
spec:
  terminationGracePeriodSeconds: 30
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
title: The preStop hook dies with its container
description: >-
  A hook of 40 seconds does not fit in a grace period of
  30, and ends with FailedPreStopHook.
actions:
- {at: 10s, do: delete}
