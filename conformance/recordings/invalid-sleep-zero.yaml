apiVersion: podscope/v1
kind: Scenario
title: A sleep of zero, and a hook with no handler
kubernetes: '1.32'
duration: 1s
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    lifecycle:
      preStop:
        sleep: {seconds: 0}
      postStart: {}
