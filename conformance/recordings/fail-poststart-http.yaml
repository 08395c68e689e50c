{apiVersion: podscope/v1, kind: Scenario, title: An HTTP postStart hook finds the port closed, kubernetes: '1.34', duration: 30s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'exit 0' TERM; sleep 5 & wait; mkdir -p /www; echo ok > /www/index.html; trap 'exit 0' TERM; httpd -f -p 8080 -h /www & wait]
    lifecycle:
      postStart:
        httpGet: {port: 8080}
