apiVersion: podscope/v1
kind: Scenario
title: A Deployment with no selector and two strategies
kubernetes: '1.34'
duration: 1s
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  strategy:
    type: Recreate
    rollingUpdate: {maxSurge: 1}
  template:
    spec:
      containers:
      - {name: app, image: 'busybox:1.35'}
