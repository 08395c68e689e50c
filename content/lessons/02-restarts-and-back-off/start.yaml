apiVersion: v1
kind: Pod
metadata:
  name: prices
spec:
  containers:
  - name: import
    image: example/price-import:1
---
apiVersion: podscope/v1
kind: Scenario
title: The price import
duration: 6m
containers:
  import:
    runsFor: 20s
    needs: [{service: db, without: crash}]
actions:
- {at: 0s, do: outage, service: db, for: 25s}
expect:
- name: The import succeeds
  container: import
  exitCode: 0
- name: The pod has finished after two minutes
  phase: Succeeded
  at: 2m
