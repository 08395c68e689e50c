apiVersion: podscope/v1
kind: Scenario
title: One app finishes and the other cannot be pulled
kubernetes: '1.34'
duration: 25s
images:
  example/app:1: {pull: fail}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  initContainers:
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    restartPolicy: Always
  containers:
  - name: done
    image: busybox:1.35
    command: [sh, -c, echo once]
  - name: app
    image: example/app:1
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
