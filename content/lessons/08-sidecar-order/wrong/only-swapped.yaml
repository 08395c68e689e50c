apiVersion: v1
kind: Pod
metadata:
  name: checkout
spec:
  initContainers:
  - name: proxy
    image: example/proxy:1
    restartPolicy: Always
    ports:
    - containerPort: 3128
  - name: logs
    image: example/log-shipper:1
    restartPolicy: Always
  containers:
  - name: app
    image: example/checkout:1
  - name: cache
    image: example/cache:1
    ports:
    - containerPort: 6379
---
apiVersion: podscope/v1
kind: Scenario
title: Deleting the checkout pod
duration: 60s
containers:
  app:
    shutdown: 6s
    needs: [{port: 6379, when: [stop], without: crash}]
  logs:
    shutdown: 4s
    needs: [{port: 3128, when: [stop], without: crash}]
  cache: {shutdown: 3s, servesAfterSignal: 2s}
  proxy: {shutdown: 2s}
actions:
- {at: 20s, do: delete}
expect:
- name: The app saves its baskets and exits 0
  container: app
  exitCode: 0
- name: The log shipper sends its last lines and exits 0
  container: logs
  exitCode: 0
- name: The log shipper outlasts the app
  stops: app
  before: logs
- name: Nothing is killed
  noSigkill: true
