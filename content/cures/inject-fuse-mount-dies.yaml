apiVersion: v1
kind: Pod
metadata:
  name: train
  annotations:
    gke-gcsfuse/volumes: "true"
    gke-gcsfuse/memory-limit: 1Gi
spec:
  containers:
  - name: train
    image: busybox:1.35
    command:
    - sh
    - -c
    - while true; do ls /data && echo read; sleep 10; done
    volumeMounts:
    - {name: data, mountPath: /data}
  volumes:
  - name: data
    csi:
      driver: gcsfuse.csi.storage.gke.io
      volumeAttributes: {bucketName: samples}
---
apiVersion: podscope/v1
kind: Scenario
title: Raise the sidecar's memory limit
description: >-
  In a new pod with room for the peak, the mount stays
  up.
containers:
  gke-gcsfuse-sidecar:
    memory:
      base: 100Mi
      spike: {to: 600Mi, every: 45s, for: 5s}
duration: 80s
