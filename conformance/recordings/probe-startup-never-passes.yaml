{apiVersion: podscope/v1, kind: Scenario, title: A startup probe that never passes, kubernetes: '1.34', duration: 45s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    startupProbe:
      tcpSocket: {port: 80}
      periodSeconds: 3
      failureThreshold: 3
    readinessProbe:
      exec:
        command: ['true']
      periodSeconds: 2
