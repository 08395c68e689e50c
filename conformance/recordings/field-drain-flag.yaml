apiVersion: podscope/v1
kind: Scenario
title: preStop makes the pod unready before it stops
kubernetes: '1.34'
duration: 26s
actions:
- {at: 7s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, mkdir -p /www; echo ok > /www/index.html; trap 'exit 0' TERM; httpd -f -p 8080 -h /www & wait]
    readinessProbe:
      httpGet: {port: 8080, path: /index.html}
      periodSeconds: 1
      failureThreshold: 1
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, rm /www/index.html; sleep 10]
