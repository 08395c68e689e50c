{apiVersion: podscope/v1, kind: Scenario, title: A helper that watches another process, kubernetes: '1.34', duration: 24s}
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
    command: [sleep, '7']
  - name: watch
    image: busybox:1.35
    command: [sh, -c, 'sleep 2; while pidof sleep >/dev/null && ps | grep -q "[s]leep 7"; do usleep 500000; done; echo gone']
