apiVersion: podscope/v1
kind: Scenario
title: A sidecar with an HTTP preStop to the app, which has gone
kubernetes: '1.34'
duration: 20s
actions:
- {at: 6s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    restartPolicy: Always
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, 'while wget -qO /dev/null 127.0.0.1:8080; do sleep 1; done; sleep 4']
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, mkdir -p /www; echo ok > /www/index.html; trap 'exit 0' TERM; httpd -f -p 8080 -h /www & wait]
