apiVersion: podscope/v1
kind: Scenario
title: A rule for exit code 137
kubernetes: '1.34'
duration: 24s
featureGates: {ContainerRestartRules: true}
actions:
- {at: 7s, do: kill, target: pod/demo, container: app}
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
    restartPolicy: Never
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: In
        values: [137]
