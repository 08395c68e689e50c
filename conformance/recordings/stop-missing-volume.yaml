apiVersion: podscope/v1
kind: Scenario
title: Deleted while waiting for a volume
kubernetes: '1.34'
duration: 20s
missing: [secret/tls]
actions:
- {at: 8s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: shared
    secret: {secretName: tls}
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    volumeMounts:
    - {name: shared, mountPath: /shared}
