{apiVersion: podscope/v1, kind: Scenario, title: A named pipe between two containers, kubernetes: '1.34', duration: 20s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: shared
    emptyDir: {}
  restartPolicy: Never
  initContainers:
  - name: setup
    image: busybox:1.35
    command: [sh, -c, mkfifo /shared/pipe]
    volumeMounts:
    - {name: shared, mountPath: /shared}
  containers:
  - name: writer
    image: busybox:1.35
    command: [sh, -c, sleep 3; for i in 1 2 3; do echo line $i; sleep 1; done > /shared/pipe]
    volumeMounts:
    - {name: shared, mountPath: /shared}
  - name: reader
    image: busybox:1.35
    command: [sh, -c, cat /shared/pipe; echo closed]
    volumeMounts:
    - {name: shared, mountPath: /shared}
