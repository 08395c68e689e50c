apiVersion: v1
kind: Pod
metadata:
  name: api
spec:
  # The hook and the shutdown share this.
  terminationGracePeriodSeconds: 40
  containers:
  - name: api
    image: example/api:1
    lifecycle:
      preStop:
        sleep: {seconds: 25}
---
apiVersion: podscope/v1
kind: Scenario
title: A grace period for both
description: >-
  Forty seconds cover 25 for the hook and 12 for the
  drain.
containers:
  api: {shutdown: 12s}
actions:
- {at: 10s, do: delete}
