apiVersion: podscope/v1
kind: Scenario
title: exec and env in a chain
kubernetes: '1.34'
duration: 16s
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
    command: [sh, -c, export A=1; exec env B=2 sh -c 'trap "echo \$A\$B; exit 0" TERM; sleep 3600 & wait']
