{apiVersion: podscope/v1, kind: Scenario, title: Arguments after the script, kubernetes: '1.34', duration: 10s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: a
    image: busybox:1.35
    command: [sh, -c, echo "$0|$1|$#|$@", one, two, three four]
  - name: b
    image: busybox:1.35
    command: [/bin/sh, -ec]
    args:
    - |
      echo a
      false
      echo b
  - name: c
    image: busybox:1.35
    command: [sh, -c, --]
    args: [echo dashes]
  - name: d
    image: busybox:1.35
    command: [/bin/sh, -cx, echo traced]
  - name: e
    image: busybox:1.35
    command: [echo, $HOME, $(HOME), a  b]
