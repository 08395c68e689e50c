apiVersion: podscope/v1
kind: Scenario
title: A new image for a container that has finished
kubernetes: '1.34'
duration: 24s
actions:
- {at: 8s, do: setImage, target: pod/demo, container: done, image: 'busybox:latest'}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: OnFailure
  containers:
  - name: done
    image: busybox:1.35
    command: [sh, -c, echo once]
    imagePullPolicy: IfNotPresent
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
