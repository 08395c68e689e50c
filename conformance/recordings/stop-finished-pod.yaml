apiVersion: podscope/v1
kind: Scenario
title: Deleting a pod that has finished
kubernetes: '1.34'
duration: 18s
actions:
- {at: 10s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, echo done]
