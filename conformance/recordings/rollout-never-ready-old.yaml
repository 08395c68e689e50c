apiVersion: podscope/v1
kind: Scenario
title: Old pods that were never ready go first
kubernetes: '1.34'
duration: 36s
actions:
- {at: 9s, do: setImage, target: deployment/demo, container: app, image: 'busybox:latest'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  replicas: 2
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
        readinessProbe:
          exec:
            command: ['false']
          periodSeconds: 3
