apiVersion: podscope/v1
kind: Scenario
title: A trap that does not exit
kubernetes: '1.34'
duration: 22s
actions:
- {at: 5.5s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 8
  containers:
  - name: loop
    image: busybox:1.35
    command: [sh, -c, trap 'echo got it' TERM; while true; do sleep 2; done]
  - name: waiter
    image: busybox:1.35
    command: [sh, -c, 'trap ''echo got it'' TERM; sleep 3600 & wait $!; echo after $?']
  - name: ignores
    image: busybox:1.35
    command: [sh, -c, trap '' TERM; sleep 9; echo end]
