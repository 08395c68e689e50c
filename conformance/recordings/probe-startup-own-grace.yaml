{apiVersion: podscope/v1, kind: Scenario, title: A startup probe with its own grace period and a preStop hook, kubernetes: '1.34', duration: 34s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sleep, '3600']
    startupProbe:
      exec:
        command: ['false']
      periodSeconds: 3
      failureThreshold: 2
      terminationGracePeriodSeconds: 4
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, sleep 9]
