{apiVersion: podscope/v1, kind: Scenario, title: A deadline in a Deployment, kubernetes: '1.34', duration: 5s}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  selector:
    matchLabels: {app: demo}
  template:
    metadata:
      labels: {app: demo}
    spec:
      activeDeadlineSeconds: 30
      containers:
      - name: a
        image: busybox:1.35
        command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
