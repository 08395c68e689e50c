apiVersion: v1
kind: Pod
metadata:
  name: shop
  labels:
    sidecar.istio.io/inject: "true"
  annotations:
    vault.hashicorp.com/agent-inject: "true"
    vault.hashicorp.com/agent-inject-secret-db: db/creds
    traffic.sidecar.istio.io/excludeOutboundPorts: "8200"
spec:
  containers:
  - name: app
    image: example/shop:1
---
apiVersion: podscope/v1
kind: Scenario
title: Exempt Vault's port
description: >-
  Calls to port 8200 go around the proxy.
# From 1.33 Istio injects a native sidecar.
kubernetes: "1.32"
duration: 1m
