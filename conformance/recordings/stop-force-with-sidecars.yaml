apiVersion: podscope/v1
kind: Scenario
title: A forced deletion with sidecars and hooks
kubernetes: '1.34'
duration: 24s
actions:
- {at: 6s, do: delete, target: pod/demo, force: true}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 9
  initContainers:
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    restartPolicy: Always
  containers:
  - name: app
    image: busybox:1.35
    command: [sleep, '3600']
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, sleep 4]
