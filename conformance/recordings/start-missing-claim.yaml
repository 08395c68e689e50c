apiVersion: podscope/v1
kind: Scenario
title: A claim that does not exist
kubernetes: '1.34'
duration: 15s
missing: [persistentvolumeclaim/data]
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: shared
    persistentVolumeClaim: {claimName: data}
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    volumeMounts:
    - {name: shared, mountPath: /shared}
