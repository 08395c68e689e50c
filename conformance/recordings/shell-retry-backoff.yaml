{apiVersion: podscope/v1, kind: Scenario, title: A retry with a doubling wait, kubernetes: '1.34', duration: 26s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: server
    image: busybox:1.35
    command: [sh, -c, sleep 9; mkdir -p /www; echo ok > /www/index.html; trap 'exit 0' TERM; httpd -f -p 8080 -h /www & wait]
  - name: client
    image: busybox:1.35
    command: [sh, -c, 'd=1; for i in 1 2 3 4 5; do wget -qO- 127.0.0.1:8080 2>/dev/null && exit 0; echo "try $i, waiting $d"; sleep $d; d=$((d*2)); done; exit 1']
