apiVersion: podscope/v1
kind: Scenario
title: Deleted while a sidecar is still starting
kubernetes: '1.34'
duration: 22s
actions:
- {at: 9s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: logs
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    restartPolicy: Always
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, trap 'sleep 3; exit 0' TERM; sleep 3600 & wait]
    restartPolicy: Always
    startupProbe:
      exec:
        command: ['false']
      periodSeconds: 2
      failureThreshold: 30
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
