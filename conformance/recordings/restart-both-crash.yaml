{apiVersion: podscope/v1, kind: Scenario, title: Two apps with their own back-offs, kubernetes: '1.34', duration: 50s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: fast
    image: busybox:1.35
    command: [sh, -c, exit 1]
  - name: slow
    image: busybox:1.35
    command: [sh, -c, sleep 9; exit 2]
