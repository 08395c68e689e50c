apiVersion: podscope/v1
kind: Scenario
title: The sandbox dies twice
kubernetes: '1.34'
duration: 50s
actions:
- {at: 9s, do: killSandbox, target: pod/demo}
- {at: 24s, do: killSandbox, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: shared
    emptyDir: {}
  initContainers:
  - name: setup
    image: busybox:1.35
    command: [sh, -c, sleep 2]
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, echo run >> /shared/n; wc -l < /shared/n; trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    volumeMounts:
    - {name: shared, mountPath: /shared}
