apiVersion: podscope/v1
kind: Scenario
title: A new image for an init container that is running
kubernetes: '1.34'
duration: 26s
actions:
- {at: 5s, do: setImage, target: pod/demo, container: setup, image: 'busybox:latest'}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: setup
    image: busybox:1.35
    command: [sh, -c, trap 'exit 1' TERM; sleep 12 & wait]
    imagePullPolicy: IfNotPresent
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
