apiVersion: podscope/v1
kind: Scenario
title: Deleted while a probe kill is under way
kubernetes: '1.34'
duration: 35s
actions:
- {at: 9s, do: delete, target: pod/demo, gracePeriod: 4}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 12
  containers:
  - name: app
    image: busybox:1.35
    command: [sleep, '3600']
    livenessProbe:
      exec:
        command: ['false']
      periodSeconds: 2
      failureThreshold: 2
  - name: other
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
