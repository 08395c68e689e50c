apiVersion: podscope/v1
kind: Scenario
title: A stop signal in a pod that names no system
kubernetes: '1.34'
duration: 1s
featureGates:
  ContainerRestartRules: true
  ContainerStopSignals: true
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    lifecycle: {stopSignal: SIGQUIT}
