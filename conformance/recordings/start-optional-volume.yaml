apiVersion: podscope/v1
kind: Scenario
title: An optional Secret that does not exist
kubernetes: '1.34'
duration: 12s
missing: [secret/tls]
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: shared
    secret: {secretName: tls, optional: true}
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'ls /shared; cat /shared/key; echo $?']
    volumeMounts:
    - {name: shared, mountPath: /shared}
