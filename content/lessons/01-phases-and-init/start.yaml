apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  containers:
  - name: migrate
    image: example/migrate:1
    volumeMounts:
    - {name: data, mountPath: /data}
  - name: app
    image: example/app:1
    readinessProbe:
      httpGet: {path: /healthz, port: 8080}
      periodSeconds: 2
    volumeMounts:
    - {name: data, mountPath: /data}
  volumes:
  - {name: data, emptyDir: {}}
---
apiVersion: podscope/v1
kind: Scenario
title: The shop and its migration
duration: 90s
containers:
  migrate:
    runsFor: 10s
    creates: [/data/schema]
  app:
    startup: 2s
    needs: [{file: /data/schema, when: start}]
expect:
- name: The migration runs once
  container: migrate
  maxRestarts: 0
- name: The app never crashes
  container: app
  maxRestarts: 0
- name: The pod is Ready within 25 s
  readyWithin: 25s
