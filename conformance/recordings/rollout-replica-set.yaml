apiVersion: podscope/v1
kind: Scenario
title: A bare ReplicaSet does not roll
kubernetes: '1.34'
duration: 30s
actions:
- {at: 8s, do: setImage, target: replicaset/demo, container: app, image: 'busybox:latest'}
- {at: 12s, do: scale, target: replicaset/demo, replicas: 2}
- {at: 22s, do: scale, target: replicaset/demo, replicas: 1}
---
apiVersion: apps/v1
kind: ReplicaSet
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
