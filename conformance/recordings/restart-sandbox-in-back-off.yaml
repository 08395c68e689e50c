apiVersion: podscope/v1
kind: Scenario
title: The sandbox dies during a back-off
kubernetes: '1.34'
duration: 40s
actions:
- {at: 9s, do: killSandbox, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: setup
    image: busybox:1.35
    command: [sh, -c, echo again]
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, exit 1]
