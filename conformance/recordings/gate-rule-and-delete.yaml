apiVersion: podscope/v1
kind: Scenario
title: A rule does not restart a deleted pod
kubernetes: '1.34'
duration: 18s
featureGates: {ContainerRestartRules: true}
actions:
- {at: 5s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; sleep 2; exit 42' TERM; sleep 3600 & wait]
    restartPolicy: Never
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: In
        values: [42]
  - name: slow
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; sleep 6; exit 0' TERM; sleep 3600 & wait]
