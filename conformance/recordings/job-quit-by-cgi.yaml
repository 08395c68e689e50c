{apiVersion: podscope/v1, kind: Scenario, title: The main container asks its helper to quit, kubernetes: '1.34', duration: 25s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, 'sleep 4; wget -qO- http://localhost:8080/cgi-bin/run; echo asked $?']
      - name: proxy
        image: busybox:1.35
        command:
        - sh
        - -c
        - |
          mkdir -p /www/cgi-bin
          cat > /www/cgi-bin/run <<'END'
          #!/bin/sh
          echo Content-type: text/plain
          echo
          echo bye
          (sleep 2; kill 1) >/dev/null 2>&1 &
          END
          chmod +x /www/cgi-bin/run
          trap 'exit 0' TERM
          httpd -f -p 8080 -h /www &
          wait
