apiVersion: podscope/v1
kind: Scenario
title: The sandbox dies after one app has succeeded
kubernetes: '1.34'
duration: 30s
actions:
- {at: 8s, do: killSandbox, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: OnFailure
  containers:
  - name: done
    image: busybox:1.35
    command: [sh, -c, echo once]
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; sleep 1; exit 1' TERM; sleep 3600 & wait]
