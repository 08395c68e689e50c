apiVersion: podscope/v1
kind: Scenario
title: A sidecar exits by itself during a long stop
kubernetes: '1.34'
duration: 30s
actions:
- {at: 6s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: first
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    restartPolicy: Always
  - name: second
    image: busybox:1.35
    command: [sh, -c, 'while [ ! -f /tmp/stop ]; do sleep 1; done']
    restartPolicy: Always
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, touch /tmp/stop]
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; sleep 12; exit 0' TERM; sleep 3600 & wait]
