apiVersion: podscope/v1
kind: Scenario
title: Every container is killed at once
kubernetes: '1.34'
duration: 30s
actions:
- {at: 9s, do: kill, target: pod/demo, container: proxy}
- {at: 9s, do: kill, target: pod/demo, container: app}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: setup
    image: busybox:1.35
    command: [sh, -c, echo once]
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    restartPolicy: Always
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
