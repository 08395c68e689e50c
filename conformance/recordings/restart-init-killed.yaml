apiVersion: podscope/v1
kind: Scenario
title: An init container is killed
kubernetes: '1.34'
duration: 28s
actions:
- {at: 5s, do: kill, target: pod/demo, container: setup}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: setup
    image: busybox:1.35
    command: [sh, -c, echo setting up; sleep 8]
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
