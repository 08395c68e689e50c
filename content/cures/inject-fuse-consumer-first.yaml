apiVersion: v1
kind: Pod
metadata:
  name: task
spec:
  containers:
  - name: gke-gcsfuse-sidecar
    image: gke.gcr.io/gcs-fuse-csi-driver-sidecar-mounter:v1.4.2
  - name: base
    image: example/task:1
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
title: List the sidecar first
description: >-
  It serves the mount while its consumer is created.
kubernetes: "1.28"
duration: 3m
