apiVersion: podscope/v1
kind: Scenario
title: A Deployment is deleted
kubernetes: '1.34'
duration: 22s
actions:
- {at: 8s, do: delete, target: deployment/demo}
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
      containers:
      - name: app
        image: busybox:1.35
        command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
        lifecycle:
          preStop:
            exec:
              command: [sh, -c, sleep 4]
