apiVersion: podscope/v1
kind: Scenario
title: A rule that matches an init container's success
kubernetes: '1.34'
duration: 18s
featureGates: {ContainerRestartRules: true}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: setup
    image: busybox:1.35
    command: [sh, -c, sleep 2]
    restartPolicy: Never
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: In
        values: [0]
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
