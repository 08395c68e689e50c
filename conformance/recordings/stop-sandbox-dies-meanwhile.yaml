apiVersion: podscope/v1
kind: Scenario
title: The sandbox dies during a stop
kubernetes: '1.34'
duration: 24s
actions:
- {at: 5s, do: delete, target: pod/demo}
- {at: 8s, do: killSandbox, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; sleep 9; exit 0' TERM; sleep 3600 & wait]
