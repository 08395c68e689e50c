{apiVersion: podscope/v1, kind: Scenario, title: A liveness delay beside a startup probe, kubernetes: '1.34', duration: 40s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'exit 0' TERM; sleep 6 & wait; touch /tmp/up; sleep 3600 & wait]
    startupProbe:
      exec:
        command: [cat, /tmp/up]
      periodSeconds: 1
      failureThreshold: 30
    livenessProbe:
      exec:
        command: ['false']
      initialDelaySeconds: 14
      periodSeconds: 3
      failureThreshold: 1
