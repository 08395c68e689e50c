{apiVersion: podscope/v1, kind: Scenario, title: A probe that is redirected, kubernetes: '1.34', duration: 18s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, mkdir -p /www/health; echo ok > /www/health/index.html; exec httpd -f -p 8080 -h /www]
    readinessProbe:
      httpGet: {port: 8080, path: /health}
      periodSeconds: 3
