apiVersion: podscope/v1
kind: Scenario
title: Going back does not free a stuck StatefulSet until its pod is deleted
kubernetes: '1.34'
duration: 48s
images:
  127.0.0.1:5999/missing:1: {pull: fail}
actions:
- {at: 15s, do: setImage, target: statefulset/demo, container: app, image: '127.0.0.1:5999/missing:1'}
- {at: 26s, do: setImage, target: statefulset/demo, container: app, image: 'busybox:1.35'}
- {at: 34s, do: delete, target: statefulset/demo, pod: 1}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: demo}
spec:
  replicas: 2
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
