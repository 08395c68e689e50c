apiVersion: podscope/v1
kind: Scenario
title: Restart policies that containers may not have
kubernetes: '1.32'
duration: 1s
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: setup
    image: busybox:1.35
    restartPolicy: OnFailure
    readinessProbe:
      tcpSocket: {port: 80}
  containers:
  - {name: app, image: 'busybox:1.35', restartPolicy: Never}
