apiVersion: podscope/v1
kind: Scenario
title: A restarted sidecar has to start again
kubernetes: '1.34'
duration: 40s
actions:
- {at: 16s, do: kill, target: pod/demo, container: proxy}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, trap 'exit 0' TERM; sleep 7 & wait; touch /tmp/up; sleep 3600 & wait]
    restartPolicy: Always
    startupProbe:
      exec:
        command: [cat, /tmp/up]
      periodSeconds: 2
      failureThreshold: 20
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
