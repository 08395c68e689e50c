apiVersion: podscope/v1
kind: Scenario
title: The reduced back-off of an init container
kubernetes: '1.34'
duration: 60s
featureGates: {ReduceDefaultCrashLoopBackOffDecay: true}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: setup
    image: busybox:1.35
    command: [sh, -c, exit 1]
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
