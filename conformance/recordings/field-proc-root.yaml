{apiVersion: podscope/v1, kind: Scenario, title: Reading another container through /proc, kubernetes: '1.34', duration: 16s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  shareProcessNamespace: true
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, echo hi > /tmp/note; exec usleep 9000000]
  - name: peek
    image: busybox:1.35
    command: [sh, -c, 'sleep 3; p=$(pidof usleep); cat /proc/$p/root/tmp/note; while [ -d /proc/$p ]; do sleep 1; done; echo gone']
