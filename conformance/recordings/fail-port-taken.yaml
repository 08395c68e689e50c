{apiVersion: podscope/v1, kind: Scenario, title: Two containers want one port, kubernetes: '1.34', duration: 25s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: first
    image: busybox:1.35
    command: [sh, -c, mkdir -p /www; echo ok > /www/index.html; trap 'exit 0' TERM; httpd -f -p 8080 -h /www & wait]
  - name: second
    image: busybox:1.35
    command: [sh, -c, sleep 2; exec httpd -f -p 8080]
