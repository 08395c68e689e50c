apiVersion: podscope/v1
kind: Scenario
title: The sandbox dies while an init container runs
kubernetes: '1.34'
duration: 36s
actions:
- {at: 5s, do: killSandbox, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 3
  initContainers:
  - name: proxy
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    restartPolicy: Always
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
  - name: setup
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, sleep 14]
  containers:
  - name: app
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
