apiVersion: podscope/v1
kind: Scenario
title: A helper waits in preStop until the app has closed its port
kubernetes: '1.34'
duration: 28s
actions:
- {at: 6s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, mkdir /www; trap 'sleep 6; exit 0' TERM; httpd -f -p 8080 -h /www & wait]
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, 'while netstat -lnt | grep -q :8080; do sleep 1; done']
