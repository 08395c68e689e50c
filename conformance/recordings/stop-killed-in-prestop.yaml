apiVersion: podscope/v1
kind: Scenario
title: A container is killed during its preStop hook
kubernetes: '1.34'
duration: 24s
actions:
- {at: 5s, do: delete, target: pod/demo}
- {at: 9s, do: kill, target: pod/demo, container: app}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    restartPolicy: Always
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, sleep 14]
