apiVersion: podscope/v1
kind: Scenario
title: The app calls a classic sidecar while stopping
kubernetes: '1.34'
duration: 18s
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
    command: [sh, -c, 'trap ''sleep 2; wget -qO- 127.0.0.1:8080 || exit 9; exit 0'' TERM; sleep 3600 & wait']
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, mkdir -p /www; echo ok > /www/index.html; trap 'exit 0' TERM; httpd -f -p 8080 -h /www & wait]
