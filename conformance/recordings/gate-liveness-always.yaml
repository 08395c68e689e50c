apiVersion: podscope/v1
kind: Scenario
title: A probe kills an Always container in a Never pod
kubernetes: '1.34'
duration: 30s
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
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    restartPolicy: Always
    livenessProbe:
      exec:
        command: ['false']
      periodSeconds: 3
      failureThreshold: 2
