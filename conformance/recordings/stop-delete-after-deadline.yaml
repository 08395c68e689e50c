apiVersion: podscope/v1
kind: Scenario
title: Deleted while its deadline is stopping it
kubernetes: '1.34'
duration: 30s
actions:
- {at: 10s, do: delete, target: pod/demo, gracePeriod: 2}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 14
  activeDeadlineSeconds: 5
  containers:
  - name: app
    image: busybox:1.35
    command: [sleep, '3600']
