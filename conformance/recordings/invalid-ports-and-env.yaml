apiVersion: podscope/v1
kind: Scenario
title: Bad ports and environment variables
kubernetes: '1.34'
duration: 1s
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    ports:
    - {containerPort: 0}
    - {containerPort: 70000, name: web}
    - {containerPort: 81, name: web, protocol: tcp}
    - {containerPort: 82, name: metrics-of-the-app}
    env:
    - {value: x}
    - name: A
      value: x
      valueFrom:
        fieldRef: {fieldPath: metadata.name}
    - name: B
      valueFrom: {}
    - name: C
      valueFrom:
        fieldRef: {fieldPath: status.podIp}
    - name: D
      valueFrom:
        secretKeyRef: {name: s}
    - name: E
      valueFrom:
        fieldRef: {fieldPath: status.phase}
    envFrom:
    - {prefix: A}
