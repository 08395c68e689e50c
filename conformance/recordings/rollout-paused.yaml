apiVersion: podscope/v1
kind: Scenario
title: A paused Deployment scales and does not roll
kubernetes: '1.34'
duration: 46s
actions:
- at: 8s
  do: patch
  target: deployment/demo
  patch:
    spec: {paused: true}
- {at: 10s, do: setImage, target: deployment/demo, container: app, image: 'busybox:latest'}
- {at: 14s, do: scale, target: deployment/demo, replicas: 2}
- at: 24s
  do: patch
  target: deployment/demo
  patch:
    spec: {paused: false}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  replicas: 1
  selector:
    matchLabels: {app: demo}
  template:
    metadata:
      labels: {app: demo}
    spec:
      containers:
      - name: app
        image: busybox:1.35
        command: [sh, -c, trap 'sleep 4; exit 0' TERM; sleep 4 & wait $!; mkdir -p /www; echo ok > /www/healthz; httpd -f
            -p 8080 -h /www & wait]
        imagePullPolicy: IfNotPresent
        readinessProbe:
          httpGet: {path: /healthz, port: 8080}
          periodSeconds: 1
