apiVersion: podscope/v1
kind: Scenario
title: Hooks with bad handlers, and on an init container
kubernetes: '1.34'
duration: 1s
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: setup
    image: busybox:1.35
    lifecycle:
      preStop:
        exec:
          command: ['true']
    livenessProbe:
      tcpSocket: {port: 80}
    startupProbe:
      tcpSocket: {port: 80}
  containers:
  - name: a
    image: busybox:1.35
    lifecycle:
      postStart: {}
      preStop:
        exec:
          command: ['true']
        sleep: {seconds: 1}
  - name: b
    image: busybox:1.35
    lifecycle:
      postStart:
        sleep: {seconds: -1}
      preStop:
        httpGet: {path: /}
