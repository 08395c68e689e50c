apiVersion: podscope/v1
kind: Scenario
title: A Deployment with bad percentages and an empty selector
kubernetes: '1.34'
duration: 1s
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  selector: {}
  strategy:
    rollingUpdate: {maxSurge: '1', maxUnavailable: 150%}
  template:
    metadata:
      labels: {app: demo}
    spec:
      containers:
      - {name: app, image: 'busybox:1.35'}
