apiVersion: podscope/v1
kind: Scenario
title: A Deployment whose only app never restarts
kubernetes: '1.34'
duration: 26s
featureGates: {ContainerRestartRules: true}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  replicas: 1
  selector:
    matchLabels: {app: demo}
  template:
    metadata:
      labels: {app: demo}
    spec:
      containers:
      - name: app
        image: busybox:1.35
        command: [sh, -c, sleep 9; exit 1]
        restartPolicy: Never
