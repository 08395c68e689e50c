apiVersion: podscope/v1
kind: Scenario
title: A DaemonSet that both surges and goes unavailable
kubernetes: '1.34'
duration: 1s
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: demo}
spec:
  updateStrategy:
    rollingUpdate: {maxSurge: 1}
  template:
    metadata:
      labels: {app: demo}
    spec:
      activeDeadlineSeconds: 5
      containers:
      - {name: app, image: 'busybox:1.35'}
