apiVersion: podscope/v1
kind: Scenario
title: A new image ends a back-off
kubernetes: '1.34'
duration: 42s
actions:
- {at: 27s, do: setImage, target: pod/demo, container: app, image: 'busybox:latest'}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, sleep 1; exit 1]
    imagePullPolicy: IfNotPresent
