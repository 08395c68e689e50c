apiVersion: podscope/v1
kind: Scenario
title: A container exits by itself during the sleep action
kubernetes: '1.34'
duration: 24s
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
    command: [sh, -c, sleep 8]
    lifecycle:
      preStop:
        sleep: {seconds: 11}
