apiVersion: v1
kind: Pod
metadata:
  name: worker
spec:
  containers:
  - name: worker
    image: busybox:1.35
    command:
    - sh
    - -c
    - |
      trap 'echo cleaning up; exit 0' TERM
      sleep 3600 & wait
---
apiVersion: podscope/v1
kind: Scenario
title: Sleep in the background and wait
description: >-
  A signal interrupts wait, and the trap runs at once.
actions:
- {at: 10s, do: delete}
