apiVersion: podscope/v1
kind: Scenario
title: A pod that no node can hold
kubernetes: '1.34'
duration: 14s
nodes: {count: 1, cpu: 2, memory: 24Gi}
actions:
- {at: 9s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    resources:
      requests: {cpu: '500'}
