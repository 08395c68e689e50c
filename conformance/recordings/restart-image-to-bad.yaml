apiVersion: podscope/v1
kind: Scenario
title: An image is changed to one that cannot be pulled, and back
kubernetes: '1.34'
duration: 45s
images:
  example/app:2: {pull: fail}
actions:
- {at: 6s, do: setImage, target: pod/demo, container: app, image: 'example/app:2'}
- {at: 28s, do: setImage, target: pod/demo, container: app, image: 'busybox:1.35'}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
