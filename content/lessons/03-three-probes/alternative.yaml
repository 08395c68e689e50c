apiVersion: v1
kind: Pod
metadata:
  name: search
spec:
  containers:
  - name: search
    image: example/search:1
    ports:
    - containerPort: 8080
    readinessProbe:
      httpGet: {path: /ready, port: 8080}
      periodSeconds: 5
    livenessProbe:
      httpGet: {path: /healthz, port: 8080}
      periodSeconds: 10
      failureThreshold: 3
      initialDelaySeconds: 60
---
apiVersion: podscope/v1
kind: Scenario
title: A day in the life of the search service
duration: 7m
containers:
  search:
    startup: 45s
    ports: [8080]
    health:
      /ready: {follows: db}
actions:
- {at: 2m, do: outage, service: db, for: 1m}
- {at: 4m, do: hang, container: search}
expect:
- name: Not Ready while it is still loading
  ready: false
  at: 40s
- name: Ready soon after it has loaded
  ready: true
  at: 80s
- name: Not Ready while the database is down
  ready: false
  at: 2m50s
- name: Ready again when the database is back
  ready: true
  at: 3m20s
- name: Ready again after the hang
  ready: true
  at: 6m50s
- name: Only the hang causes a restart
  maxRestarts: 1
