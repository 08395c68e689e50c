apiVersion: podscope/v1
kind: Scenario
title: An exited app waits for a restarted sidecar to pass its startup probe
kubernetes: '1.34'
duration: 36s
actions:
- {at: 14s, do: kill, target: pod/demo, container: proxy}
- {at: 17s, do: kill, target: pod/demo, container: app}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: proxy
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    restartPolicy: Always
    command: [sh, -c, trap 'exit 0' TERM; sleep 8; touch /tmp/ok; sleep 3600 & wait]
    startupProbe:
      exec:
        command: [cat, /tmp/ok]
      periodSeconds: 1
      failureThreshold: 30
  containers:
  - name: app
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
