{apiVersion: podscope/v1, kind: Scenario, title: A host alias for the pod itself, kubernetes: '1.34', duration: 14s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  hostAliases:
  - ip: 127.0.0.1
    hostnames: [db.local]
  restartPolicy: Never
  containers:
  - name: server
    image: busybox:1.35
    command: [sh, -c, sleep 4; mkdir -p /www; echo ok > /www/index.html; trap 'exit 0' TERM; httpd -f -p 8080 -h /www & wait]
  - name: client
    image: busybox:1.35
    command: [sh, -c, 'until wget -q -O- http://db.local:8080/ 2>/dev/null; do sleep 3; done']
