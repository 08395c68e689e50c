apiVersion: podscope/v1
kind: Scenario
title: A rollout of a sidecar's image
kubernetes: '1.34'
duration: 40s
actions:
- {at: 12s, do: setImage, target: deployment/demo, container: proxy, image: 'busybox:latest'}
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
        imagePullPolicy: IfNotPresent
        startupProbe:
          exec:
            command: [sh, -c, sleep 0]
          initialDelaySeconds: 4
          periodSeconds: 2
      containers:
      - name: app
        image: busybox:1.35
        command: [sh, -c, trap 'echo stopping; sleep 2; exit 0' TERM; sleep 3600 & wait]
