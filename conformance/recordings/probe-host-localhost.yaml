{apiVersion: podscope/v1, kind: Scenario, title: A probe whose host is localhost, kubernetes: '1.34', duration: 16s}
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
      httpGet: {port: 8080, host: 127.0.0.1}
      periodSeconds: 2
