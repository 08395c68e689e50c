apiVersion: v1
kind: Pod
metadata:
  name: report
spec:
  restartPolicy: Never
  initContainers:
  - name: log-shipper
    image: example/shipper:1
    restartPolicy: Always
  containers:
  - name: report
    image: example/report:1
---
apiVersion: podscope/v1
kind: Scenario
title: A sidecar restarts even under Never
description: >-
  The sidecar crashes twice and comes back. The app is
  left alone, and the pod still ends as Completed.
containers:
  report: {runsFor: 45s}
actions:
- {at: 10s, do: kill, container: log-shipper}
- {at: 20s, do: kill, container: log-shipper}
duration: 55s
