apiVersion: podscope/v1
kind: Scenario
title: An HTTP preStop hook runs a CGI script
kubernetes: '1.34'
duration: 25s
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
    command: [sh, -c, 'mkdir -p /www/cgi-bin; printf ''#!/bin/sh\nsleep 5\necho Content-type: text/plain\necho\necho bye\n'' > /www/cgi-bin/drain; chmod +x /www/cgi-bin/drain; trap ''exit 0'' TERM; httpd
        -f -p 8080 -h /www & wait']
    lifecycle:
      preStop:
        httpGet: {port: 8080, path: /cgi-bin/drain}
