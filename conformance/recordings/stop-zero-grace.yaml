apiVersion: podscope/v1
kind: Scenario
title: 'terminationGracePeriodSeconds: 0'
kubernetes: '1.34'
duration: 18s
actions:
- {at: 6s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 0
  containers:
  - name: app
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sleep, '3600']
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, sleep 5]
