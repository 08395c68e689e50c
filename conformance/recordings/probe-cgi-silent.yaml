{apiVersion: podscope/v1, kind: Scenario, title: An endpoint that prints nothing, kubernetes: '1.34', duration: 16s}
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
      exit 1
      END
      chmod +x /www/cgi-bin/run
      trap 'exit 0' TERM
      httpd -f -p 8080 -h /www &
      wait
    readinessProbe:
      httpGet: {port: 8080, path: /cgi-bin/run}
      periodSeconds: 2
