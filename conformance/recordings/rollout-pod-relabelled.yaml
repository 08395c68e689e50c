apiVersion: podscope/v1
kind: Scenario
title: A pod that leaves the selector is replaced and lives on
kubernetes: '1.34'
duration: 26s
actions:
- at: 9s
  do: patch
  target: deployment/demo
  pod: 0
  patch:
    metadata:
      labels: {app: other}
- {at: 18s, do: delete, target: deployment/demo}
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
