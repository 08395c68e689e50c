apiVersion: podscope/v1
kind: Scenario
title: set -e and an interrupted wait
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
    command: [sh, -c, set -e; trap 'echo caught' TERM; sleep 3600 & wait $!; echo cleanup; sleep 3]
