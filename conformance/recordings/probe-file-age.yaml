{apiVersion: podscope/v1, kind: Scenario, title: A liveness probe on the age of a heartbeat, kubernetes: '1.34', duration: 40s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'exit 0' TERM; for i in 1 2 3; do date +%s > /tmp/beat; sleep 2; done; tail -f /dev/null & wait]
    livenessProbe:
      exec:
        command: [sh, -c, test $(( $(date +%s) - $(stat -c %Y /tmp/beat) )) -lt 7]
      periodSeconds: 4
      failureThreshold: 1
      initialDelaySeconds: 2
