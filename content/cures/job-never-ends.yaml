apiVersion: batch/v1
kind: Job
metadata:
  name: backup
spec:
  template:
    spec:
      restartPolicy: Never
      initContainers:
      - name: proxy
        image: example/proxy:1
        restartPolicy: Always
      containers:
      - name: backup
        image: busybox:1.35
        command: [sh, -c, 'echo copying; sleep 10; echo done']
---
apiVersion: podscope/v1
kind: Scenario
title: Make the proxy a native sidecar
description: >-
  The kubelet stops it once the work is done, and the
  Job completes.
containers:
  proxy: {runsFor: forever}
duration: 2m
