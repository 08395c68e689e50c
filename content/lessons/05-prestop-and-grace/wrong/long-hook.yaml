apiVersion: v1
kind: Pod
metadata:
  name: uploads
spec:
  containers:
  - name: app
    image: example/uploads:1
    readinessProbe:
      httpGet: {path: /healthz, port: 8080}
      periodSeconds: 2
    lifecycle:
      preStop:
        sleep: {seconds: 29}
---
apiVersion: podscope/v1
kind: Scenario
title: Deleting the upload server
duration: 2m
containers:
  app: {shutdown: 25s}
traffic: {rate: 2, duration: 24s, routingLag: 10s}
actions:
- {at: 40s, do: delete}
expect:
- name: The server is not killed
  noSigkill: true
- name: No upload is refused or cut off
  noFailedRequests: true
