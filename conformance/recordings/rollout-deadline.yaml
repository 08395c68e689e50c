apiVersion: podscope/v1
kind: Scenario
title: A rollout passes its progress deadline
kubernetes: '1.34'
duration: 36s
images:
  example/app:2: {pull: fail}
actions:
- {at: 6s, do: setImage, target: deployment/demo, container: app, image: 'example/app:2'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  replicas: 2
  progressDeadlineSeconds: 10
  selector:
    matchLabels: {app: demo}
  template:
    metadata:
      labels: {app: demo}
    spec:
      containers:
      - name: app
        image: busybox:1.35
        command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
        imagePullPolicy: IfNotPresent
