apiVersion: podscope/v1
kind: Scenario
title: With a shared PID namespace nobody is PID 1
kubernetes: '1.34'
duration: 20s
actions:
- {at: 6s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  shareProcessNamespace: true
  containers:
  - name: app
    image: busybox:1.35
    command: [sleep, '3600']
  - name: shell
    image: busybox:1.35
    command: [sh, -c, echo started; while true; do sleep 1; done]
