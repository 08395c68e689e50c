apiVersion: podscope/v1
kind: Scenario
title: A sidecar that is down does not hold up the one before it
kubernetes: '1.34'
duration: 34s
actions:
- {at: 13s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 14
  initContainers:
  - name: logs
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    restartPolicy: Always
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
  - name: flaky
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    restartPolicy: Always
    command: [sh, -c, sleep 3; exit 1]
  containers:
  - name: app
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, trap 'sleep 4; exit 0' TERM; sleep 3600 & wait]
