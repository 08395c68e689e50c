{apiVersion: podscope/v1, kind: Scenario, title: A probe that passes at its fourth run, kubernetes: '1.34', duration: 26s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    startupProbe:
      exec:
        command: [sh, -c, 'echo x >> /tmp/n; [ $(wc -l < /tmp/n) -ge 4 ]']
      periodSeconds: 4
      failureThreshold: 9
