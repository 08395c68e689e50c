apiVersion: podscope/v1
kind: Scenario
title: A server frozen by SIGSTOP
kubernetes: '1.34'
duration: 40s
actions:
- {at: 8s, do: kill, target: pod/demo, container: app, signal: SIGSTOP}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 4
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, mkdir /www; echo ok > /www/index.html; exec httpd -f -p 8080 -h /www]
    livenessProbe:
      httpGet: {port: 8080}
      periodSeconds: 3
      failureThreshold: 2
