{apiVersion: podscope/v1, kind: Scenario, title: An HTTPS probe of a plain server, kubernetes: '1.34', duration: 18s}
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
      httpGet: {port: 8080, scheme: HTTPS}
      periodSeconds: 3
