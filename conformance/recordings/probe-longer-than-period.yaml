{apiVersion: podscope/v1, kind: Scenario, title: A probe that takes longer than its period, kubernetes: '1.34', duration: 34s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    livenessProbe:
      exec:
        command: [sh, -c, sleep 5; exit 1]
      periodSeconds: 2
      timeoutSeconds: 8
