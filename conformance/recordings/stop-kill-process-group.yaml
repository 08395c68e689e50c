apiVersion: podscope/v1
kind: Scenario
title: A trap that signals its whole group
kubernetes: '1.34'
duration: 20s
actions:
- {at: 6s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'trap ''trap - TERM; kill 0; wait; echo all gone; exit 0'' TERM; (trap ''sleep 3; echo child done; exit'' TERM; while :; do sleep 1; done) & sleep 3600 & wait']
