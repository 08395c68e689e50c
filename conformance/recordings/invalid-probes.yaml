apiVersion: podscope/v1
kind: Scenario
title: Probes with bad handlers and numbers
kubernetes: '1.34'
duration: 1s
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: a
    image: busybox:1.35
    livenessProbe: {periodSeconds: 5}
    readinessProbe:
      exec: {}
    startupProbe:
      tcpSocket: {port: 80}
      successThreshold: 3
      terminationGracePeriodSeconds: 0
  - name: b
    image: busybox:1.35
    livenessProbe:
      httpGet: {port: '8080', scheme: http}
    readinessProbe:
      grpc: {port: 70000}
      initialDelaySeconds: -1
      periodSeconds: -2
      failureThreshold: -3
      timeoutSeconds: -4
    startupProbe:
      tcpSocket: {}
  - name: c
    image: busybox:1.35
    livenessProbe:
      httpGet: {port: Not_A_Port_Name_At_All}
