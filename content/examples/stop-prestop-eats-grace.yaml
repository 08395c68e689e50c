apiVersion: v1
kind: Pod
metadata:
  name: api
spec:
  # The hook and the shutdown share this. Try 40.
  terminationGracePeriodSeconds: 30
  containers:
  - name: api
    image: example/api:1
    lifecycle:
      preStop:
        sleep: {seconds: 25}
---
apiVersion: podscope/v1
kind: Scenario
title: preStop eats the grace period
description: >-
  The hook takes 25 of 30 seconds. The app needs 12 to
  drain and is killed after 5, with exit code 137.
containers:
  api: {shutdown: 12s}
actions:
- {at: 10s, do: delete}
