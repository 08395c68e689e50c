{apiVersion: podscope/v1, kind: Scenario, title: A netcat that answers late, kubernetes: '1.34', duration: 24s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'trap ''exit 0'' TERM; while true; do (sleep 3; printf ''HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n'') | nc -l -p 8080 >/dev/null; done & wait']
    lifecycle:
      postStart:
        sleep: {seconds: 1}
    readinessProbe:
      httpGet: {port: 8080}
      periodSeconds: 20
      timeoutSeconds: 8
