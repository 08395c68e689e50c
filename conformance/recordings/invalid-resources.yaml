apiVersion: podscope/v1
kind: Scenario
title: Bad resources and resize policies
kubernetes: '1.34'
duration: 1s
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: a
    image: busybox:1.35
    resources:
      requests: {cpu: '2', ram: 1Gi, nvidia.com/gpu: '1'}
      limits: {cpu: 0.5, memory: '-1'}
  - name: b
    image: busybox:1.35
    resizePolicy:
    - {resourceName: cpu, restartPolicy: RestartContainer}
    - {resourceName: cpu, restartPolicy: NotRequired}
    - {resourceName: disk, restartPolicy: Maybe}
    - {resourceName: memory}
  - name: c
    image: busybox:1.35
    resources:
      requests: {nvidia.com/gpu: '1', memory: 2048Mi}
      limits: {nvidia.com/gpu: '2', memory: 1.5Gi}
