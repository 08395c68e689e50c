apiVersion: podscope/v1
kind: Scenario
title: A probe kill ends with a code that a rule matches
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
    command: [sh, -c, trap 'echo stopping; sleep 1; exit 42' TERM; sleep 3600 & wait]
    restartPolicy: Never
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: In
        values: [42]
    livenessProbe:
      exec:
        command: ['false']
      periodSeconds: 3
      failureThreshold: 2
  - name: other
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
