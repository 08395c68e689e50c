{apiVersion: podscope/v1, kind: Scenario, title: The kubelet gives up on a probe after two minutes, kubernetes: '1.34', duration: 140s}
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
        command: [sh, -c, sleep 3600 | cat]
      periodSeconds: 3
      failureThreshold: 1
