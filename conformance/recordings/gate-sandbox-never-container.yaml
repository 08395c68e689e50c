apiVersion: podscope/v1
kind: Scenario
title: The sandbox dies after a container has had its one try
kubernetes: '1.34'
duration: 30s
featureGates: {ContainerRestartRules: true}
actions:
- {at: 8s, do: killSandbox, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: once
    image: busybox:1.35
    command: [sh, -c, exit 1]
    restartPolicy: Never
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
