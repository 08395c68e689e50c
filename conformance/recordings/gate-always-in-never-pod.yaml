apiVersion: podscope/v1
kind: Scenario
title: An app that always restarts, in a Never pod
kubernetes: '1.34'
duration: 32s
featureGates: {ContainerRestartRules: true}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, sleep 2]
    restartPolicy: Always
  - name: once
    image: busybox:1.35
    command: [sh, -c, sleep 4]
