apiVersion: podscope/v1
kind: Scenario
title: Failed probes use up the burst of events
kubernetes: '1.34'
duration: 40s
actions:
- {at: 32s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: a
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    readinessProbe:
      tcpSocket: {port: 81}
      periodSeconds: 1
  - name: b
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, exit 1]
    readinessProbe:
      tcpSocket: {port: 82}
      periodSeconds: 5
