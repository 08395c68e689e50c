{apiVersion: podscope/v1, kind: Scenario, title: A probe whose program is missing, kubernetes: '1.34', duration: 26s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    livenessProbe:
      exec:
        command: [/no/such/probe]
      periodSeconds: 2
      failureThreshold: 2
