apiVersion: v1
kind: Pod
metadata:
  name: db
  labels: {app: db}
spec:
  containers:
  - name: db
    image: postgres:17
    readinessProbe:
      tcpSocket: {port: 5432}
      periodSeconds: 2
---
apiVersion: v1
kind: Pod
metadata:
  name: exporter
spec:
  containers:
  - name: exporter
    image: example/exporter:1
---
apiVersion: v1
kind: Service
metadata:
  name: db
spec:
  selector: {app: db}
  ports:
  - port: 5432
---
apiVersion: podscope/v1
kind: Scenario
title: Give the helper a pod of its own
description: >-
  The exporter still crashes, and the database stays in
  its Service.
containers:
  exporter: {runsFor: 15s, exitCode: 1}
duration: 2m
