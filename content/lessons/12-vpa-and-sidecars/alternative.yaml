apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata:
  name: api
spec:
  targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
  updatePolicy: {updateMode: Recreate}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  replicas: 2
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      initContainers:
      - name: proxy
        image: example/proxy:1
        restartPolicy: Always
        resources:
          requests: {cpu: 100m, memory: 256Mi}
      containers:
      - name: app
        image: example/api:1
        resources:
          requests: {cpu: 100m, memory: 256Mi}
---
apiVersion: podscope/v1
kind: Scenario
title: A day with the autoscaler
featureGates: {NativeSidecar: true}
duration: 1d
containers:
  app: {cpu: 500m, memory: 200Mi, shutdown: 5s}
  proxy: {cpu: 800m, memory: 200Mi}
actions:
- {at: 20h, do: rollout}
expect:
- name: The proxy requests what it uses, and at most 1200m
  container: proxy
  request: cpu
  min: 800m
  max: 1200m
- name: So does the app, and at most 750m
  container: app
  request: cpu
  min: 500m
  max: 750m
- name: The proxy still outlasts the app
  stops: app
  before: proxy
