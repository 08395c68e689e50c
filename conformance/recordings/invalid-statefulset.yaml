apiVersion: podscope/v1
kind: Scenario
title: A StatefulSet with bad policies
kubernetes: '1.34'
duration: 1s
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: demo}
spec:
  selector:
    matchLabels: {app: demo}
  podManagementPolicy: Ordered
  updateStrategy:
    rollingUpdate: {partition: -1}
  template:
    metadata:
      labels: {app: demo}
    spec:
      restartPolicy: OnFailure
      activeDeadlineSeconds: 5
      containers:
      - {name: app, image: 'busybox:1.35'}
