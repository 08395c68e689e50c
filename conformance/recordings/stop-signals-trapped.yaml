apiVersion: podscope/v1
kind: Scenario
title: Signals other than SIGTERM
kubernetes: '1.34'
duration: 30s
actions:
- {at: 5s, do: kill, target: pod/demo, container: app, signal: SIGHUP}
- {at: 9s, do: kill, target: pod/demo, container: app, signal: SIGUSR1}
- {at: 14s, do: kill, target: pod/demo, container: app, signal: SIGINT}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo reload' HUP; trap 'echo interrupted; exit 130' INT; trap 'echo bye' EXIT; while true; do sleep 1; done]
