apiVersion: podscope/v1
kind: Scenario
title: An init container writes what the app runs
kubernetes: '1.34'
duration: 16s
actions:
- {at: 8s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: shared
    emptyDir: {}
  initContainers:
  - name: setup
    image: busybox:1.35
    command:
    - sh
    - -c
    - |-
      cat > /shared/start <<EOF
      #!/bin/sh
      trap 'echo bye; exit 0' TERM
      echo on $(hostname)
      sleep 3600 &
      wait
      EOF
      chmod 755 /shared/start
    volumeMounts:
    - {name: shared, mountPath: /shared}
  containers:
  - name: app
    image: busybox:1.35
    command: [/shared/start]
    volumeMounts:
    - {name: shared, mountPath: /shared}
