apiVersion: podscope/v1
kind: Scenario
title: SIGTERM from outside to a polite app
kubernetes: '1.34'
duration: 30s
actions:
- {at: 6s, do: kill, target: pod/demo, container: app, signal: SIGTERM}
- {at: 14s, do: kill, target: pod/demo, container: other}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: OnFailure
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
  - name: other
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
