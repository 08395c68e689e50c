apiVersion: podscope/v1
kind: Scenario
title: A trap and a foreground pipeline
kubernetes: '1.34'
duration: 20s
actions:
- {at: 6s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 5
  containers:
  - name: piped
    image: busybox:1.35
    command: [sh, -c, trap 'echo bye; exit 0' TERM; tail -f /dev/null | cat]
  - name: subshell
    image: busybox:1.35
    command: [sh, -c, (trap 'exit 5' TERM; sleep 3600 & wait)]
  - name: braces
    image: busybox:1.35
    command: [sh, -c, '{ trap ''exit 6'' TERM; sleep 3600 & wait; }']
  - name: nested
    image: busybox:1.35
    command: [sh, -c, sh -c "trap 'exit 7' TERM; sleep 3600 & wait"]
