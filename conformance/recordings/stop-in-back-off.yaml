apiVersion: podscope/v1
kind: Scenario
title: Deleted in CrashLoopBackOff
kubernetes: '1.34'
duration: 22s
actions:
- {at: 9s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, sleep 1; exit 3]
  - name: other
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, trap 'sleep 5; exit 0' TERM; sleep 3600 & wait]
