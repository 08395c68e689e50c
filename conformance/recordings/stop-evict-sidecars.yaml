apiVersion: podscope/v1
kind: Scenario
title: Eviction with hooks on every container
kubernetes: '1.34'
duration: 32s
actions:
- {at: 7s, do: evict, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 14
  initContainers:
  - name: first
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    restartPolicy: Always
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, sleep 9]
  - name: second
    image: busybox:1.35
    command: [sleep, '3600']
    restartPolicy: Always
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      preStop:
        sleep: {seconds: 4}
