apiVersion: podscope/v1
kind: Scenario
title: A slow stop is cut short by force
kubernetes: '1.34'
duration: 30s
actions:
- {at: 5s, do: delete, target: pod/demo}
- {at: 10s, do: delete, target: pod/demo, force: true}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 16
  containers:
  - name: app
    image: busybox:1.35
    command: [sleep, '3600']
