{apiVersion: podscope/v1, kind: Scenario, title: 'A probe passes, late, when its child has ended', kubernetes: '1.34', duration: 24s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    readinessProbe:
      exec:
        command: [sh, -c, sleep 8 &]
      periodSeconds: 3
