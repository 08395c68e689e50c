{apiVersion: podscope/v1, kind: Scenario, title: A client and an echo server, kubernetes: '1.34', duration: 14s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: server
    image: busybox:1.35
    command: [sh, -c, exec nc -ll -p 9000 -e cat]
  - name: client
    image: busybox:1.35
    command: [sh, -c, 'sleep 2; echo ping | nc 127.0.0.1 9000; echo $?; nc -w 1 127.0.0.1 9001 </dev/null; echo $?']
