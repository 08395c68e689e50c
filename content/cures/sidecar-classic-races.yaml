apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  initContainers:
  - name: proxy
    image: example/db-proxy:1
    ports:
    - containerPort: 5432
    restartPolicy: Always
    startupProbe:
      tcpSocket: {port: 5432}
      periodSeconds: 1
      failureThreshold: 30
  containers:
  - name: app
    image: busybox:1.35
    command:
    - sh
    - -c
    - |
      nc -w 1 localhost 5432 </dev/null || exit 1
      echo connected
      trap 'exit 0' TERM
      sleep 3600 & wait
---
apiVersion: podscope/v1
kind: Scenario
title: A native sidecar with a startup probe
description: >-
  The app starts only when the proxy is listening.
containers:
  proxy: {startup: 8s}
duration: 40s
