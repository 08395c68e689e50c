{apiVersion: podscope/v1, kind: Scenario, title: timeout in a script and as PID 1, kubernetes: '1.34', duration: 25s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: script
    image: busybox:1.35
    command: [sh, -c, 'timeout 3 sleep 20; echo $?; timeout -s KILL 2 sh -c ''while true; do sleep 1; done''; echo $?; exit 3']
  - name: first
    image: busybox:1.35
    command: [timeout, '4', sleep, '12']
