apiVersion: podscope/v1
kind: Scenario
title: Scaled to zero and back
kubernetes: '1.34'
duration: 35s
actions:
- {at: 8s, do: scale, target: deployment/demo, replicas: 0}
- {at: 20s, do: scale, target: deployment/demo, replicas: 1}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: demo}
spec:
  replicas: 2
  selector:
    matchLabels: {app: demo}
  template:
    metadata:
      labels: {app: demo}
    spec:
      initContainers:
      - name: proxy
        image: busybox:1.35
        command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
        restartPolicy: Always
      containers:
      - name: app
        image: busybox:1.35
        command: [sh, -c, trap 'sleep 3; exit 0' TERM; sleep 3600 & wait]
