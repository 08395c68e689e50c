apiVersion: podscope/v1
kind: Scenario
title: The sandbox of a Never pod dies under an Always container
kubernetes: '1.34'
duration: 26s
featureGates: {ContainerRestartRules: true}
actions:
- {at: 8s, do: killSandbox, target: pod/demo}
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
