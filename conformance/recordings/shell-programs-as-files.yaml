{apiVersion: podscope/v1, kind: Scenario, title: Programs are files too, kubernetes: '1.34', duration: 10s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, '[ -x /bin/sh ]; echo $?; [ -e /bin/bash ]; echo $?; cp /bin/nope /tmp; cp /bin/echo /tmp/; /tmp/echo hi; ln -s /bin/sleep /tmp/sleep; /tmp/sleep 3; ls /bin/cat']
