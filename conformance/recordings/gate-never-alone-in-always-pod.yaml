apiVersion: podscope/v1
kind: Scenario
title: The only app fails for good in an Always pod
kubernetes: '1.34'
duration: 18s
featureGates: {ContainerRestartRules: true}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, sleep 3; exit 1]
    restartPolicy: Never
