apiVersion: v1
kind: Pod
metadata:
  name: shop
  labels:
    sidecar.istio.io/inject: "true"
  annotations:
    vault.hashicorp.com/agent-inject: "true"
    vault.hashicorp.com/agent-inject-secret-db: db/creds
spec:
  containers:
  - name: app
    image: example/shop:1
---
apiVersion: podscope/v1
kind: Scenario
title: Vault is out of reach in a mesh
description: >-
  Stuck at Init:1/2. istio-init sends all traffic to a
  proxy that cannot start until vault-agent-init has
  finished.
# From 1.33 Istio injects a native sidecar.
kubernetes: "1.32"
duration: 1m
