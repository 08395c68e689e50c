apiVersion: podscope/v1
kind: Scenario
title: An endpoint that turns to 503
kubernetes: '1.34'
duration: 30s
actions:
- at: 9s
  do: exec
  target: pod/demo
  container: app
  command: [touch, /tmp/sick]
- at: 21s
  do: exec
  target: pod/demo
  container: app
  command: [rm, /tmp/sick]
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
      mkdir -p /www/cgi-bin
      cat > /www/cgi-bin/run <<'END'
      #!/bin/sh
      if [ -f /tmp/sick ]; then echo "Status: 503 Service Unavailable"; fi
      echo Content-type: text/plain
      echo
      echo ok
      END
      chmod +x /www/cgi-bin/run
      trap 'exit 0' TERM
      httpd -f -p 8080 -h /www &
      wait
    readinessProbe:
      httpGet: {port: 8080, path: /cgi-bin/run}
      periodSeconds: 2
      failureThreshold: 2
