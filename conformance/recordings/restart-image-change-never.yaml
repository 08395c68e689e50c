apiVersion: podscope/v1
kind: Scenario
title: A new image restarts a container of a Never pod
kubernetes: '1.34'
duration: 22s
actions:
- {at: 6s, do: setImage, target: pod/demo, container: app, image: 'busybox:latest'}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
