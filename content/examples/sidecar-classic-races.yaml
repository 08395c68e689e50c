apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  containers:
  # Plain containers start without waiting for one another.
  # To cure it, move the proxy to initContainers, with
  # restartPolicy: Always and a startupProbe on its port.
  - name: proxy
    image: example/db-proxy:1
    ports:
    - containerPort: 5432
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
title: The app starts before its proxy
description: >-
  Connection refused at start-up: the app crashes and
  restarts until the proxy beside it is listening.
containers:
  proxy: {startup: 8s}
duration: 40s
