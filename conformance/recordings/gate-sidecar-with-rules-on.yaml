apiVersion: podscope/v1
kind: Scenario
title: A sidecar under the new rules
kubernetes: '1.34'
duration: 30s
featureGates: {ContainerRestartRules: true}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  initContainers:
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, trap 'exit 0' TERM; sleep 4 & wait; exit 1]
    restartPolicy: Always
    readinessProbe:
      exec:
        command: ['true']
      periodSeconds: 2
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, sleep 16]
