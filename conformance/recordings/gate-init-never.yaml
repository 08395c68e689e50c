apiVersion: podscope/v1
kind: Scenario
title: An init container with one try in an Always pod
kubernetes: '1.34'
duration: 18s
featureGates: {ContainerRestartRules: true}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    restartPolicy: Always
  - name: setup
    image: busybox:1.35
    command: [sh, -c, sleep 3; exit 1]
    restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
