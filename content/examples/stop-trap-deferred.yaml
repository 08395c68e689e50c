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
      sleep 3600
---
apiVersion: podscope/v1
kind: Scenario
title: The trap never runs
description: >-
  A shell runs a trap only when its foreground command
  has ended, so the script is killed with 137 despite
  handling SIGTERM.
actions:
- {at: 10s, do: delete}
