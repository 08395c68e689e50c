apiVersion: podscope/v1
kind: Scenario
title: A preStop hook that signals PID 1
kubernetes: '1.34'
duration: 22s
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
    command: [sh, -c, trap 'echo quit; sleep 3; exit 0' QUIT; while true; do sleep 1; done]
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, kill -QUIT 1; while kill -0 1; do sleep 1; done]
