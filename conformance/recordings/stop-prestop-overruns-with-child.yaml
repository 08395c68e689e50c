apiVersion: podscope/v1
kind: Scenario
title: A hook whose child outlasts the grace period
kubernetes: '1.34'
duration: 26s
actions:
- {at: 6s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 7
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, sleep 3600 &]
