apiVersion: podscope/v1
kind: Scenario
title: A grace period of one second, with a hook
kubernetes: '1.34'
duration: 16s
actions:
- {at: 6s, do: delete, target: pod/demo, gracePeriod: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: proxy
    image: busybox:1.35
    command: [sleep, '3600']
    restartPolicy: Always
  containers:
  - name: app
    image: busybox:1.35
    command: [sleep, '3600']
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, sleep 5]
