apiVersion: podscope/v1
kind: Scenario
title: A disruption budget refuses the second eviction
kubernetes: '1.34'
duration: 34s
actions:
- {at: 10s, do: evict, target: deployment/demo, pod: 0}
- {at: 12s, do: evict, target: deployment/demo, pod: 0}
- {at: 22s, do: evict, target: deployment/demo, pod: 0}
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
        command: [sh, -c, trap 'sleep 4; exit 0' TERM; sleep 4 & wait $!; mkdir -p /www; echo ok > /www/healthz; httpd -f
            -p 8080 -h /www & wait]
        imagePullPolicy: IfNotPresent
        readinessProbe:
          httpGet: {path: /healthz, port: 8080}
          periodSeconds: 1
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: demo}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: demo}
