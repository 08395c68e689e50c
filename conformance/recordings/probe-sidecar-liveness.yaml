apiVersion: podscope/v1
kind: Scenario
title: A sidecar fails its liveness probe
kubernetes: '1.34'
duration: 35s
actions:
- at: 9s
  do: exec
  target: pod/demo
  container: proxy
  command: [rm, /tmp/ok]
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, touch /tmp/ok; trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    restartPolicy: Always
    livenessProbe:
      exec:
        command: [cat, /tmp/ok]
      periodSeconds: 3
      failureThreshold: 2
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, sleep 3]
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
