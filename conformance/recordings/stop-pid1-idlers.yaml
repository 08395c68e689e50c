apiVersion: podscope/v1
kind: Scenario
title: Programs that keep a container alive, as PID 1
kubernetes: '1.34'
duration: 18s
actions:
- {at: 6s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 5
  containers:
  - name: tail
    image: busybox:1.35
    command: [tail, -f, /dev/null]
  - name: top
    image: busybox:1.35
    command: [sh, -c, exec top -b -d 600 >/dev/null]
  - name: crond
    image: busybox:1.35
    command: [crond, -f, -c, /tmp]
  - name: syslogd
    image: busybox:1.35
    command: [syslogd, -n, -O, /dev/null]
