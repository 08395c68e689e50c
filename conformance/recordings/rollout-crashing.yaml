apiVersion: podscope/v1
kind: Scenario
title: A rollout to pods that cannot be pulled, then scaled
kubernetes: '1.34'
duration: 40s
images:
  example/app:2: {pull: fail}
actions:
- {at: 8s, do: setImage, target: deployment/demo, container: app, image: 'example/app:2'}
- {at: 22s, do: scale, target: deployment/demo, replicas: 1}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  replicas: 3
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 1}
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
