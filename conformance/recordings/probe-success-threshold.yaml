{apiVersion: podscope/v1, kind: Scenario, title: Readiness needs three successes in a row, kubernetes: '1.34', duration: 30s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, sleep 5; touch /tmp/ok; sleep 3600]
    readinessProbe:
      exec:
        command: [cat, /tmp/ok]
      periodSeconds: 4
      successThreshold: 3
