apiVersion: podscope/v1
kind: Scenario
title: A StatefulSet shrinks from the top
kubernetes: '1.34'
duration: 40s
actions:
- {at: 12s, do: scale, target: statefulset/demo, replicas: 1}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: demo}
spec:
  replicas: 3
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
        command: [sh, -c, trap 'echo stopping; sleep 4; exit 0' TERM; sleep 3600 & wait]
