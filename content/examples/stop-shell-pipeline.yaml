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
    - ./server | tee /tmp/server.log
---
apiVersion: podscope/v1
kind: Scenario
title: The server never receives SIGTERM
description: >-
  No graceful shutdown, and exit code 137 after 30
  seconds. With a pipeline the shell stays PID 1, and it
  passes no signal on.
actions:
- {at: 10s, do: delete}
