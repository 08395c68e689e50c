apiVersion: v1
kind: Pod
metadata:
  name: api
spec:
  containers:
  - name: api
    image: example/api:1
    command:
    - sh
    - -c
    - exec ./server
---
apiVersion: podscope/v1
kind: Scenario
title: exec the server, with no pipeline
description: >-
  The server is PID 1 and gets the signal.
actions:
- {at: 10s, do: delete}
