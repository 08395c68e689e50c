apiVersion: podscope/v1
kind: Scenario
title: A Deployment with an unknown strategy and operator
kubernetes: '1.34'
duration: 1s
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  selector:
    matchExpressions:
    - key: app
      operator: Is
      values: [demo]
  strategy: {type: BlueGreen}
  template:
    metadata:
      labels: {app: demo}
    spec:
      containers:
      - {name: app, image: 'busybox:1.35'}
