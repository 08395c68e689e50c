apiVersion: podscope/v1
kind: Scenario
title: A probe kills a container that never restarts
kubernetes: '1.34'
duration: 26s
featureGates: {ContainerRestartRules: true}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; sleep 1; exit 1' TERM; sleep 3600 & wait]
    restartPolicy: Never
    livenessProbe:
      exec:
        command: ['false']
      periodSeconds: 3
      failureThreshold: 2
  - name: other
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
