apiVersion: podscope/v1
kind: Scenario
title: Bad volumes and mounts
kubernetes: '1.34'
duration: 1s
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - {name: a}
  - {name: a}
  - name: two
    emptyDir: {}
    configMap: {name: x}
  - name: cm
    configMap: {defaultMode: 755}
  - name: s
    secret: {}
  - name: p
    persistentVolumeClaim: {}
  containers:
  - name: app
    image: busybox:1.35
    volumeMounts:
    - {name: a, mountPath: /a}
    - {name: a, mountPath: /a}
    - {name: a}
    - {name: a, mountPath: /b, subPath: ../x}
    - {name: a, mountPath: /c, subPath: /x}
    - {name: two, mountPath: /d}
    - {mountPath: /e}
