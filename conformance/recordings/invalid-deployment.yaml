apiVersion: podscope/v1
kind: Scenario
title: A Deployment with bad numbers and a selector that misses
kubernetes: '1.34'
duration: 1s
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  replicas: -1
  minReadySeconds: 700
  selector:
    matchLabels: {app: other}
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 0%}
  template:
    metadata:
      labels: {app: demo}
    spec:
      activeDeadlineSeconds: 5
      containers:
      - {name: app, image: 'busybox:1.35'}
