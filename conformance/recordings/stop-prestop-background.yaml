apiVersion: podscope/v1
kind: Scenario
title: A preStop hook that leaves a child behind
kubernetes: '1.34'
duration: 26s
actions:
- {at: 6s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: held
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, sleep 8 &]
  - name: free
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, sleep 8 >/dev/null 2>&1 &]
