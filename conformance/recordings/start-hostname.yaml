{apiVersion: podscope/v1, kind: Scenario, title: Names of the pod, kubernetes: '1.34', duration: 10s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  hostname: shop
  hostAliases:
  - ip: 127.0.0.1
    hostnames: [db.local]
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, hostname; echo $HOSTNAME; cat /etc/hostname; grep -c db.local /etc/hosts; echo bye > /dev/termination-log]
