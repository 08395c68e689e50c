apiVersion: podscope/v1
kind: Scenario
title: A trap that waits for its jobs
kubernetes: '1.34'
duration: 24s
actions:
- {at: 5s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 12
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo draining; wait; echo drained; exit 0' TERM; (sleep 11; echo job done) & wait]
  - name: killer
    image: busybox:1.35
    command: [sh, -c, 'trap ''kill $(jobs -p); wait; echo $?; exit'' TERM; sleep 3600 & sleep 3600 & wait']
