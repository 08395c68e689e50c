apiVersion: podscope/v1
kind: Scenario
title: Deleted in its first second
kubernetes: '1.34'
duration: 12s
actions:
- {at: 1.5s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: setup
    image: busybox:1.35
    command: [sh, -c, sleep 6]
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; sleep 3; exit 0' TERM; sleep 3600 & wait]
