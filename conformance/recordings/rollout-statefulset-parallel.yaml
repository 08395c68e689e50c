apiVersion: podscope/v1
kind: Scenario
title: Parallel pod management, with a partition
kubernetes: '1.34'
duration: 48s
actions:
- {at: 10s, do: setImage, target: statefulset/demo, container: app, image: 'busybox:latest'}
- {at: 38s, do: scale, target: statefulset/demo, replicas: 1}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: demo}
spec:
  replicas: 3
  podManagementPolicy: Parallel
  updateStrategy:
    rollingUpdate: {partition: 1}
  serviceName: demo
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
