apiVersion: podscope/v1
kind: Scenario
title: A hook writes to the log of PID 1
kubernetes: '1.34'
duration: 20s
actions:
- {at: 7s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      postStart:
        exec:
          command: [sh, -c, sleep 1; echo hello > /proc/1/fd/1]
      preStop:
        exec:
          command: [sh, -c, echo draining > /proc/1/fd/1; sleep 3]
