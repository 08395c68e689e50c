apiVersion: podscope/v1
kind: Scenario
title: An init container copies BusyBox for a hook
kubernetes: '1.34'
duration: 20s
actions:
- {at: 6s, do: delete, target: pod/demo}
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
    command: [sh, -c, cp /bin/busybox /shared/; cp /bin/sleep /shared/sleep]
    volumeMounts:
    - {name: shared, mountPath: /shared}
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    volumeMounts:
    - {name: shared, mountPath: /shared}
    lifecycle:
      preStop:
        exec:
          command: [/shared/busybox, sleep, '6']
