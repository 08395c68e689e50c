apiVersion: v1
kind: Pod
metadata:
  name: thumbnails
spec:
  containers:
  - name: app
    image: example/thumbnails:1
    command:
    - sh
    - -c
    - |
      mkdir -p /tmp/cache
      /app/thumbnails --port 8080
    readinessProbe:
      tcpSocket: {port: 8080}
      periodSeconds: 2
---
apiVersion: podscope/v1
kind: Scenario
title: Deleting the thumbnail server
duration: 70s
containers:
  app: {shutdown: 4s}
traffic: {duration: 3s, routingLag: 0s}
actions:
- {at: 20s, do: delete}
expect:
- name: The server is not killed
  noSigkill: true
- name: The pod is gone within 10 s of its deletion
  goneWithin: 10s
- name: Every request is answered
  noFailedRequests: true
