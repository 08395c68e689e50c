apiVersion: v1
kind: Pod
metadata:
  name: loop
spec:
  containers:
  - name: deaf
    image: busybox:1.35
    command:
    - sh
    - -c
    # As PID 1, a shell gets only the signals that it traps.
    - while true; do sleep 5; done
  - name: polite
    image: busybox:1.35
    command:
    - sh
    - -c
    - |
      trap 'echo bye; exit 0' TERM
      while true; do sleep 5 & wait $!; done
---
apiVersion: podscope/v1
kind: Scenario
title: PID 1 ignores SIGTERM
description: >-
  The pod is stuck in Terminating for 30 seconds, and
  one container ends by SIGKILL with exit code 137.
actions:
- {at: 10s, do: delete}
