apiVersion: podscope/v1
kind: Scenario
title: Other signals to a PID 1 without handlers
kubernetes: '1.34'
duration: 24s
actions:
- {at: 5s, do: kill, target: pod/demo, container: a, signal: SIGABRT}
- {at: 7s, do: kill, target: pod/demo, container: b, signal: SIGSEGV}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: a
    image: busybox:1.35
    command: [sleep, '3600']
  - name: b
    image: busybox:1.35
    command: [sleep, '3600']
