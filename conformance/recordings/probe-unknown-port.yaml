{apiVersion: podscope/v1, kind: Scenario, title: A probe names a port that is not declared, kubernetes: '1.34', duration: 20s}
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
      httpGet: {port: web}
      periodSeconds: 2
      failureThreshold: 2
