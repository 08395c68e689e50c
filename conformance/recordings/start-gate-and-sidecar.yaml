apiVersion: podscope/v1
kind: Scenario
title: A readiness gate that nobody sets, and a deletion
kubernetes: '1.34'
duration: 18s
actions:
- {at: 9s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  readinessGates:
  - {conditionType: example.com/lb}
  initContainers:
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    restartPolicy: Always
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
