apiVersion: podscope/v1
kind: Scenario
title: A sidecar whose Secret is missing
kubernetes: '1.34'
duration: 25s
missing: [secret/tls]
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  initContainers:
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    restartPolicy: Always
    envFrom:
    - secretRef: {name: tls}
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
