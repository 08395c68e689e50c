{apiVersion: podscope/v1, kind: Scenario, title: An image name with capitals, kubernetes: '1.34', duration: 18s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: Busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
