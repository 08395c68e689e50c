apiVersion: podscope/v1
kind: Scenario
title: A sidecar and its restart count after a dead sandbox
kubernetes: '1.34'
duration: 32s
actions:
- {at: 10s, do: killSandbox, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: setup
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, sleep 2]
  - name: proxy
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    restartPolicy: Always
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
  containers:
  - name: app
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
