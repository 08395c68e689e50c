apiVersion: podscope/v1
kind: Scenario
title: A second deletion asks for longer
kubernetes: '1.34'
duration: 24s
actions:
- {at: 5s, do: delete, target: pod/demo}
- {at: 8s, do: delete, target: pod/demo, gracePeriod: 30}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 8
  containers:
  - name: app
    image: busybox:1.35
    command: [sleep, '3600']
