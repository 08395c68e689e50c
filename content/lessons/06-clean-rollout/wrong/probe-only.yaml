apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app: shop}
  template:
    metadata:
      labels: {app: shop}
    spec:
      containers:
      - name: app
        image: example/shop:1
        ports:
        - containerPort: 8080
        readinessProbe:
          httpGet: {path: /healthz, port: 8080}
          periodSeconds: 2
---
apiVersion: v1
kind: Service
metadata:
  name: shop
spec:
  selector: {app: shop}
  ports:
  - {port: 80, targetPort: 8080}
---
apiVersion: podscope/v1
kind: Scenario
title: A new release of the shop
duration: 2m
containers:
  app: {startup: 8s, ports: [8080]}
traffic: {rate: 10, routingLag: 3s}
actions:
- {at: 30s, do: setImage, container: app, image: example/shop:2}
expect:
- name: No request fails
  noFailedRequests: true
- name: The new release ends up on two pods
  image: example/shop:2
  min: 2
- name: The old release is gone
  image: example/shop:1
  pods: 0
