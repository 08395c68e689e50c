{apiVersion: podscope/v1, kind: Scenario, title: A liveness probe that looks for a process, kubernetes: '1.34', duration: 35s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'exit 0' TERM; sleep 8 & tail -f /dev/null & wait]
    livenessProbe:
      exec:
        command: [pidof, sleep]
      periodSeconds: 3
      failureThreshold: 2
