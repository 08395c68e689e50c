apiVersion: podscope/v1
kind: Scenario
title: A stop signal without its prefix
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
  os: {name: linux}
  containers:
  - name: app
    image: busybox:1.35
    lifecycle: {stopSignal: QUIT}
