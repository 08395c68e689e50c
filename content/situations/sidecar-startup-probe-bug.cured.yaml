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
title: Upgrade the kubelet
description: >-
  The startup probe goes on after the restart.
kubernetes: "1.34"
containers:
  proxy:
    startup: 5s
    attempts: [{runsFor: 2s, exitCode: 1}]
duration: 1m
