apiVersion: batch/v1
kind: Job
metadata:
  name: billing
spec:
  template:
    spec:
      restartPolicy: OnFailure
      initContainers:
      - name: proxy
        image: example/db-proxy:1
        restartPolicy: Always
        readinessProbe:
          tcpSocket: {port: 5432}
          periodSeconds: 2
      containers:
      - name: billing
        image: example/billing:1
---
apiVersion: podscope/v1
kind: Scenario
title: Billing and its proxy
duration: 3m
containers:
  proxy:
    startup: 10s
    ports: [5432]
    attempts: [{times: 2, runsFor: 4s, exitCode: 1}]
  billing:
    runsFor: 15s
    needs: [{port: 5432, without: crash}]
expect:
- name: Billing starts only when the proxy listens
  starts: billing
  after: proxy
  is: listening
- name: The Job completes
  job: Complete
