apiVersion: podscope/v1
kind: Scenario
title: Deleting a pod that cannot pull
kubernetes: '1.34'
duration: 22s
images:
  example/app:1: {pull: fail}
actions:
- {at: 10s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: example/app:1
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
  - name: other
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
