apiVersion: batch/v1
kind: Job
metadata:
  name: load
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: migrate
        image: example/migrate:1
        restartPolicy: Never
        requires: [proxy]
        after: [proxy]
      - name: load
        image: example/load:1
        requires: [proxy, migrate]
        after: [proxy, migrate]
      - name: proxy
        image: example/db-proxy:1
        stopWhenUnneeded: true
        startupProbe:
          tcpSocket: {port: 5432}
          periodSeconds: 1
          failureThreshold: 30
---
apiVersion: podscope/v1
kind: Scenario
title: Migrate, then load
proposals: [dependency-graph]
duration: 2m
containers:
  proxy: {startup: 5s, ports: [5432]}
  migrate:
    runsFor: 6s
    needs: [{port: 5432, without: retry}]
  load:
    runsFor: 15s
    needs: [{port: 5432, without: crash}]
expect:
- name: The proxy listens before the migration starts
  starts: migrate
  after: proxy
  is: listening
- name: The load starts after the migration has finished
  starts: load
  after: migrate
  is: finished
- name: The Job completes
  job: Complete
