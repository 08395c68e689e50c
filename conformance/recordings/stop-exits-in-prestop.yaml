apiVersion: podscope/v1
kind: Scenario
title: A container exits by itself during preStop
kubernetes: '1.34'
duration: 20s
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
    imagePullPolicy: IfNotPresent
    command: [sh, -c, sleep 9]
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, sleep 20]
