apiVersion: podscope/v1
kind: Scenario
title: A StatefulSet replaces an evicted pod only when it is gone
kubernetes: '1.34'
duration: 32s
actions:
- {at: 9s, do: evict, target: pod/demo-0}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: demo}
spec:
  replicas: 2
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
        command: [sh, -c, trap 'echo stopping; sleep 7; exit 0' TERM; sleep 3600 & wait]
