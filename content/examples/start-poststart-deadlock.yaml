apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  containers:
  - name: app
    image: example/shop:1
    lifecycle:
      postStart:
        exec:
          command:
          - sh
          - -c
          - until nc -z localhost 6379; do sleep 1; done
  - name: cache
    image: redis:7
---
apiVersion: podscope/v1
kind: Scenario
title: A postStart hook waits for the next container
description: >-
  The pod hangs in ContainerCreating with no logs. The
  kubelet starts the cache only when the hook has
  returned.
duration: 1m
