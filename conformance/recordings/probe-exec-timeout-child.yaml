{apiVersion: podscope/v1, kind: Scenario, title: A probe times out while its child runs, kubernetes: '1.34', duration: 26s}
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
        command: [sh, -c, sleep 30; true]
      periodSeconds: 5
      failureThreshold: 3
