{apiVersion: podscope/v1, kind: Scenario, title: A sidecar without probes that is slow to listen, kubernetes: '1.34', duration: 24s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, trap 'exit 0' TERM; sleep 6 & wait; mkdir -p /www; echo ok > /www/index.html; trap 'exit 0' TERM; httpd -f -p 8080 -h /www & wait]
    restartPolicy: Always
    readinessProbe:
      tcpSocket: {port: 8080}
      periodSeconds: 2
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'wget -qO- 127.0.0.1:8080 2>/dev/null || exit 1; trap ''echo stopping; exit 0'' TERM; echo started; sleep 3600 & wait']
