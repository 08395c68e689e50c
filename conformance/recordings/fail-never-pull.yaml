apiVersion: podscope/v1
kind: Scenario
title: An image that may not be pulled
kubernetes: '1.34'
duration: 20s
images:
  example/app:1: {pull: fail}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: example/app:1
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    imagePullPolicy: Never
