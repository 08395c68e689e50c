apiVersion: podscope/v1
kind: Scenario
title: Bad restart rules
kubernetes: '1.34'
duration: 1s
featureGates:
  ContainerRestartRules: true
  ContainerStopSignals: true
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: proxy
    image: busybox:1.35
    restartPolicy: Always
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: In
        values: [1]
  - name: setup
    image: busybox:1.35
    restartPolicy: Never
    readinessProbe:
      tcpSocket: {port: 80}
  containers:
  - name: a
    image: busybox:1.35
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: In
        values: [1]
  - {name: b, image: 'busybox:1.35', restartPolicy: Sometimes}
  - name: c
    image: busybox:1.35
    restartPolicy: Never
    restartPolicyRules:
    - action: RestartAllContainers
      exitCodes:
        operator: In
        values: [1]
    - {action: Restart}
    - action: Restart
      exitCodes:
        operator: Is
        values: [1]
