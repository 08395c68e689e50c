{apiVersion: podscope/v1, kind: Scenario, title: A gRPC probe of a closed port, kubernetes: '1.34', duration: 28s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    livenessProbe:
      grpc: {port: 9000}
      periodSeconds: 4
      failureThreshold: 2
      initialDelaySeconds: 2
