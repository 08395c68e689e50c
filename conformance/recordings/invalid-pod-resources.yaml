apiVersion: podscope/v1
kind: Scenario
title: Pod-level resources below those of the containers
kubernetes: '1.34'
duration: 1s
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  resources:
    requests: {cpu: '1', ephemeral-storage: 1Gi}
    limits: {memory: 1Gi}
  containers:
  - name: a
    image: busybox:1.35
    resources:
      requests: {cpu: 500m}
      limits: {memory: 2Gi}
  - name: b
    image: busybox:1.35
    resources:
      requests: {cpu: 700m}
