apiVersion: podscope/v1
kind: Scenario
title: OnDelete waits for a deletion
kubernetes: '1.34'
duration: 32s
actions:
- {at: 8s, do: setImage, target: statefulset/demo, container: app, image: 'busybox:latest'}
- {at: 18s, do: delete, target: pod/demo-1}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: demo}
spec:
  replicas: 2
  serviceName: demo
  updateStrategy: {type: OnDelete}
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
        imagePullPolicy: IfNotPresent
