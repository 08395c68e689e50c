apiVersion: batch/v1
kind: Job
metadata:
  name: backup
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: backup
        image: busybox:1.35
        command: [sh, -c, 'echo copying; sleep 10; echo done']
      # A Job waits for all of its containers. To cure it, move
      # this one to initContainers, with restartPolicy: Always.
      - name: proxy
        image: example/proxy:1
---
apiVersion: podscope/v1
kind: Scenario
title: The Job that never ends
description: >-
  The work is done in ten seconds, but a proxy keeps
  running, so the pod is stuck at 1/2 NotReady.
containers:
  proxy: {runsFor: forever}
duration: 2m
