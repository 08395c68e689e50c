apiVersion: podscope/v1
kind: Scenario
title: An HTTP preStop hook that finds nothing
kubernetes: '1.34'
duration: 16s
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
    command: [sh, -c, mkdir -p /www; echo ok > /www/index.html; trap 'exit 0' TERM; httpd -f -p 8080 -h /www & wait]
    lifecycle:
      preStop:
        httpGet: {port: 8080, path: /nope}
  - name: closed
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      preStop:
        httpGet: {port: 9999}
