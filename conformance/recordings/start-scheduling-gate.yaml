apiVersion: podscope/v1
kind: Scenario
title: A scheduling gate holds the pod
kubernetes: '1.34'
duration: 16s
actions:
- {at: 9s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  schedulingGates:
  - {name: example.com/wait}
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
