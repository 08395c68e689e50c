{apiVersion: podscope/v1, kind: Scenario, title: netcat runs a program for each connection, kubernetes: '1.34', duration: 24s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command:
    - sh
    - -c
    - |
      cat > /tmp/serve <<'END'
      #!/bin/sh
      while read -r line && [ ${#line} -gt 1 ]; do :; done
      if [ -f /tmp/up ]; then echo 'HTTP/1.1 200 OK'; else echo 'HTTP/1.1 500 No'; fi
      echo 'Content-Length: 0'
      echo
      END
      chmod +x /tmp/serve
      (sleep 9; touch /tmp/up) &
      exec nc -ll -p 8080 -e /tmp/serve
    readinessProbe:
      httpGet: {port: 8080}
      periodSeconds: 2
