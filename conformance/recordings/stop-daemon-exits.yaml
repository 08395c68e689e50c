{apiVersion: podscope/v1, kind: Scenario, title: A server that puts itself in the background, kubernetes: '1.34', duration: 25s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [httpd, -p, '8080']
    readinessProbe:
      tcpSocket: {port: 8080}
      periodSeconds: 2
