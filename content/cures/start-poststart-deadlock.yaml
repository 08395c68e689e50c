apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  containers:
  - name: cache
    image: redis:7
  - name: app
    image: example/shop:1
    lifecycle:
      postStart:
        exec:
          command:
          - sh
          - -c
          - until nc -z localhost 6379; do sleep 1; done
---
apiVersion: podscope/v1
kind: Scenario
title: Swap the containers
description: >-
  The cache is started before the hook that waits for
  it.
duration: 1m
