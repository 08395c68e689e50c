apiVersion: podscope/v1
kind: Scenario
title: Recreate waits for a stubborn pod
kubernetes: '1.34'
duration: 36s
actions:
- {at: 8s, do: setImage, target: deployment/demo, container: app, image: 'busybox:latest'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  replicas: 2
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: demo}
  template:
    metadata:
      labels: {app: demo}
    spec:
      terminationGracePeriodSeconds: 9
      containers:
      - name: app
        image: busybox:1.35
        command: [sleep, '3600']
        imagePullPolicy: IfNotPresent
