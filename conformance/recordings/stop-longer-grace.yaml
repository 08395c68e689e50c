apiVersion: podscope/v1
kind: Scenario
title: A deletion that asks for more than the pod
kubernetes: '1.34'
duration: 25s
actions:
- {at: 5s, do: delete, target: pod/demo, gracePeriod: 11}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 3
  containers:
  - name: app
    image: busybox:1.35
    command: [sleep, '3600']
