apiVersion: podscope/v1
kind: Scenario
title: Two containers fail their liveness probes together
kubernetes: '1.34'
duration: 40s
actions:
- at: 8s
  do: exec
  target: pod/demo
  container: b
  command: [touch, /tmp/sick]
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 9
  containers:
  - name: a
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; sleep 5; exit 0' TERM; sleep 3600 & wait]
    livenessProbe:
      exec:
        command: ['false']
      periodSeconds: 6
      failureThreshold: 2
  - name: b
    image: busybox:1.35
    command: [sh, -c, echo ok; trap 'echo stopping; sleep 0; exit 0' TERM; sleep 3600 & wait]
    readinessProbe:
      exec:
        command: [sh, -c, test ! -f /tmp/sick]
      periodSeconds: 2
      failureThreshold: 1
