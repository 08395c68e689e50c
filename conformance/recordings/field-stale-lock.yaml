apiVersion: podscope/v1
kind: Scenario
title: A lock file survives a crash
kubernetes: '1.34'
duration: 36s
actions:
- {at: 6s, do: kill, target: pod/demo, container: app}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: shared
    emptyDir: {}
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'if [ -e /shared/lock ]; then echo locked; exit 1; fi; touch /shared/lock; trap "rm /shared/lock; exit 0" TERM; sleep 3600 & wait']
    volumeMounts:
    - {name: shared, mountPath: /shared}
