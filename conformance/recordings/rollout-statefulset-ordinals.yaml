{apiVersion: podscope/v1, kind: Scenario, title: Ordinals that start at three, kubernetes: '1.34', duration: 20s}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: demo}
spec:
  replicas: 2
  serviceName: demo
  ordinals: {start: 3}
  selector:
    matchLabels: {app: demo}
  template:
    metadata:
      labels: {app: demo}
    spec:
      containers:
      - name: app
        image: busybox:1.35
        command: [sh, -c, hostname; trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
