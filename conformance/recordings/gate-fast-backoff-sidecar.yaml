apiVersion: podscope/v1
kind: Scenario
title: The reduced back-off of a sidecar
kubernetes: '1.34'
duration: 60s
featureGates: {ReduceDefaultCrashLoopBackOffDecay: true}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, sleep 3; exit 1]
    restartPolicy: Always
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
