{apiVersion: podscope/v1, kind: Scenario, title: A netcat loop that answers 503, kubernetes: '1.34', duration: 30s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'trap ''exit 0'' TERM; while true; do printf ''HTTP/1.1 503 Busy\r\nContent-Length: 0\r\n\r\n'' | nc -l -p 8080 >/dev/null; done & wait']
    livenessProbe:
      httpGet: {port: 8080}
      periodSeconds: 4
