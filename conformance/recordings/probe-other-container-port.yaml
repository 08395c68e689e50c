{apiVersion: podscope/v1, kind: Scenario, title: A probe answered by another container, kubernetes: '1.34', duration: 20s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: web
    image: busybox:1.35
    command: [sh, -c, mkdir -p /www; echo ok > /www/index.html; trap 'exit 0' TERM; httpd -f -p 8080 -h /www & wait]
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    readinessProbe:
      httpGet: {port: 8080}
      periodSeconds: 2
