{apiVersion: podscope/v1, kind: Scenario, title: Liveness kills until the back-off shows, kubernetes: '1.34', duration: 75s}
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
      exec:
        command: ['false']
      periodSeconds: 2
      failureThreshold: 2
