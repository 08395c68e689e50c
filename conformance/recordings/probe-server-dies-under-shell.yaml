apiVersion: podscope/v1
kind: Scenario
title: The server dies and its shell lives on
kubernetes: '1.34'
duration: 36s
actions:
- at: 8s
  do: exec
  target: pod/demo
  container: app
  command: [killall, httpd]
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, mkdir /www; echo ok > /www/index.html; httpd -p 8080 -h /www; trap 'exit 0' TERM; sleep 3600 & wait]
    readinessProbe:
      httpGet: {port: 8080}
      periodSeconds: 2
      failureThreshold: 1
    livenessProbe:
      tcpSocket: {port: 8080}
      periodSeconds: 5
      initialDelaySeconds: 2
