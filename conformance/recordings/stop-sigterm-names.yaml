apiVersion: podscope/v1
kind: Scenario
title: A trap named in other ways
kubernetes: '1.34'
duration: 18s
actions:
- {at: 6s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 5
  containers:
  - name: a
    image: busybox:1.35
    command: [sh, -c, trap 'exit 3' SIGTERM; sleep 3600 & wait]
  - name: b
    image: busybox:1.35
    command: [sh, -c, trap 'exit 4' 15; sleep 3600 & wait]
  - name: c
    image: busybox:1.35
    command: [sh, -c, 'trap : TERM INT; sleep infinity & wait']
  - name: d
    image: busybox:1.35
    command: [sh, -c, trap 'echo bye' EXIT; sleep 3600 & wait]
  - name: e
    image: busybox:1.35
    command: [sh, -c, 'bye() { echo bye; exit; }; trap bye term; tail -f /dev/null & wait']
