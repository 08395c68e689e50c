apiVersion: podscope/v1
kind: Scenario
title: Servers and clients on the ports of one pod
kubernetes: '1.34'
duration: 20s
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command:
    - sh
    - -c
    - |
      exec 2>&1
      wget -q -O - http://127.0.0.1:8080/; echo "refused $?"
      mkdir /www; echo hello > /www/index.html; httpd -p 8080 -h /www; sleep 2
      wget -q -O - http://127.0.0.1:8080/
      wget -q -O - http://127.0.0.1:8080/nope; echo "missing $?"
      httpd -p 8080; echo "taken $?"
      echo pong | nc -l -p 9000 > /tmp/heard &
      sleep 2; echo ping | nc 127.0.0.1 9000; sleep 1; cat /tmp/heard
      killall httpd; sleep 1; nc 127.0.0.1 8080
