apiVersion: podscope/v1
kind: Scenario
title: Deleted while the sidecar of a finished app stops
kubernetes: '1.34'
duration: 28s
actions:
- {at: 10s, do: delete, target: pod/demo, gracePeriod: 2}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  initContainers:
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; sleep 12; exit 0' TERM; sleep 3600 & wait]
    restartPolicy: Always
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, sleep 3]
