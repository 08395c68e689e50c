{apiVersion: podscope/v1, kind: Scenario, title: A timed-out probe lasts as long as its child, kubernetes: '1.34', duration: 45s}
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
        command: [sh, -c, sleep 9; true]
      periodSeconds: 3
      failureThreshold: 3
