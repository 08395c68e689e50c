apiVersion: v1
kind: Pod
metadata:
  name: site
spec:
  initContainers:
  - name: link
    image: busybox:1.35
    command: [ln, -sf, /config/site.conf, /work/site.conf]
    volumeMounts:
    - {name: work, mountPath: /work}
  containers:
  - name: site
    image: example/site:1
    volumeMounts:
    - {name: work, mountPath: /work}
  volumes:
  - name: work
    emptyDir: {}
---
apiVersion: podscope/v1
kind: Scenario
title: Make the step repeatable
description: >-
  ln -sf replaces the link that the first run left.
actions:
- {at: 20s, do: reboot, for: 20s}
duration: 2m
