{apiVersion: podscope/v1, kind: Scenario, title: What wget says of each kind of answer, kubernetes: '1.34', duration: 14s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: server
    image: busybox:1.35
    command: [sh, -c, mkdir -p /www; echo ok > /www/index.html; trap 'exit 0' TERM; httpd -f -p 8080 -h /www & wait]
  - name: client
    image: busybox:1.35
    command: [sh, -c, 'sleep 2; cd /tmp; wget -q -O- localhost:8080; wget -q http://localhost:8080/nope; echo $?; wget -q --spider http://127.0.0.1:8080/; echo $?; wget -q -O- http://$(hostname):8080/;
        wget -q -O /dev/null 127.0.0.1:81; echo $?; wget -q --post-data=a -O- 127.0.0.1:8080/; echo $?']
