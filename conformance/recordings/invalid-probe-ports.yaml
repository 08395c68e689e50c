{apiVersion: podscope/v1, kind: Scenario, title: Ports of probes, kubernetes: '1.34', duration: 5s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: a
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    livenessProbe:
      httpGet: {path: /}
  - name: b
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    readinessProbe:
      tcpSocket: {port: Not_A_Name}
  - name: c
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    startupProbe:
      grpc: {port: 70000}
  - name: d
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    livenessProbe:
      httpGet: {port: '8080'}
