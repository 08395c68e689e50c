{apiVersion: podscope/v1, kind: Scenario, title: Liveness asks a neighbour that goes away, kubernetes: '1.34', duration: 44s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: db
    image: busybox:1.35
    command: [sh, -c, mkdir /www; echo ok > /www/index.html; httpd -f -p 8080 -h /www & sleep 9; kill $!; sleep 14; exec httpd -f -p 8080 -h /www]
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    livenessProbe:
      exec:
        command: [sh, -c, 'wget -qO- 127.0.0.1:8080']
      periodSeconds: 4
      failureThreshold: 2
