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
        image: example/backup:1
      - name: proxy
        image: example/proxy:1
        # Never part of Kubernetes.
        sidecar: true
---
apiVersion: podscope/v1
kind: Scenario
title: The 2018 flag on a container
description: >-
  The first design for sidecars. The proxy starts first
  although it is listed last, and is stopped when the
  work is done.
proposals: [sidecar-flag]
containers:
  backup: {runsFor: 10s}
  proxy: {shutdown: 3s}
duration: 25s
