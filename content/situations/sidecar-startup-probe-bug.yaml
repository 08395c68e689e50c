apiVersion: v1
kind: Pod
metadata:
  name: report
spec:
  restartPolicy: Never
  initContainers:
  - name: proxy
    image: example/proxy:1
    restartPolicy: Always
    startupProbe:
      tcpSocket: {port: 9000}
      periodSeconds: 1
      failureThreshold: 30
  containers:
  - name: report
    image: example/report:1
    readinessProbe:
      tcpSocket: {port: 8080}
---
apiVersion: podscope/v1
kind: Scenario
title: One early sidecar crash stalls a Never pod
description: >-
  The sidecar comes back, but this kubelet has stopped
  probing it, so the main container never starts.
kubernetes: "1.32"
containers:
  proxy:
    startup: 5s
    attempts: [{runsFor: 2s, exitCode: 1}]
duration: 1m
