apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  containers:
  - name: app
    image: example/shop:1
---
apiVersion: podscope/v1
kind: Scenario
title: The app starts despite the hold
description: >-
  The wait hook gives up after 60 seconds with
  FailedPostStartHook, and the kubelet goes on to start
  the app.
inject: [istio-hold]
containers:
  istio-proxy: {startup: 80s}
  app:
    needs:
    - {service: payments.example.com, when: start}
duration: 2m
