apiVersion: podscope/v1
kind: Scenario
title: A random Deployment update
kubernetes: '1.34'
duration: 58s
actions:
- {at: 3s, do: setImage, target: deployment/demo, container: app, image: 'busybox:latest'}
- {at: 5s, do: scale, target: deployment/demo, replicas: 1}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  replicas: 3
  minReadySeconds: 3
  strategy:
    rollingUpdate: {maxSurge: 50%, maxUnavailable: 50%}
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
