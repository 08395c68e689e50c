apiVersion: podscope/v1
kind: Scenario
title: A negative grace period counts as one second
kubernetes: '1.34'
duration: 14s
actions:
- {at: 5s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: -5
  containers:
  - name: app
    image: busybox:1.35
    command: [sleep, '3600']
