apiVersion: podscope/v1
kind: Scenario
title: Bad fields of the pod itself
kubernetes: '1.34'
duration: 1s
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  activeDeadlineSeconds: 0
  readinessGates:
  - {conditionType: not valid}
  shareProcessNamespace: true
  hostPID: true
  dnsPolicy: Cluster
  schedulingGates:
  - {name: a}
  - {name: a}
  containers:
  - {name: app, image: 'busybox:1.35'}
