{apiVersion: podscope/v1, kind: Scenario, title: A TCP probe ends a one-shot listener, kubernetes: '1.34', duration: 30s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, nc -l -p 8080; echo served; sleep 3600]
    readinessProbe:
      tcpSocket: {port: 8080}
      periodSeconds: 4
      initialDelaySeconds: 3
