apiVersion: podscope/v1
kind: Scenario
title: kill -1 from a hook
kubernetes: '1.34'
duration: 18s
actions:
- {at: 6s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'sleep 3600; echo woke $?']
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, killall sleep]
  - name: all
    image: busybox:1.35
    command: [sh, -c, 'while sleep 3600; do :; done; echo out']
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, kill -TERM -1]
