apiVersion: v1
kind: Pod
metadata:
  name: site
spec:
  initContainers:
  - name: link
    image: busybox:1.35
    command: [ln, -s, /config/site.conf, /work/site.conf]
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
title: An init crash loop after a node reboot
description: >-
  Init containers run again on an emptyDir that has
  survived. ln fails with "File exists" and goes into
  CrashLoopBackOff.
actions:
- {at: 20s, do: reboot, for: 20s}
duration: 2m
