{apiVersion: podscope/v1, kind: Scenario, title: An HTTP probe of a netcat loop, kubernetes: '1.34', duration: 22s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'while true; do printf ''HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok'' | nc -l -p 8080 >/dev/null; done']
    readinessProbe:
      httpGet: {port: 8080}
      periodSeconds: 3
