apiVersion: podscope/v1
kind: Scenario
title: The app needs exactly its grace period
kubernetes: '1.34'
duration: 16s
actions:
- {at: 5s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 4
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'sleep 4; exit 0' TERM; sleep 3600 & wait]
