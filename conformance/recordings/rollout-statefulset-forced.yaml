apiVersion: podscope/v1
kind: Scenario
title: A StatefulSet pod is deleted by force
kubernetes: '1.34'
duration: 28s
actions:
- {at: 7s, do: delete, target: pod/demo-0, force: true}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: demo}
spec:
  replicas: 1
  serviceName: demo
  selector:
    matchLabels: {app: demo}
  template:
    metadata:
      labels: {app: demo}
    spec:
      containers:
      - name: app
        image: busybox:1.35
        command: [sh, -c, trap 'echo stopping; sleep 9; exit 0' TERM; sleep 3600 & wait]
