{apiVersion: podscope/v1, kind: Scenario, title: Scripts that cannot be started, kubernetes: '1.34', duration: 16s}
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
    command: [sh, -c, echo 'echo plain' > /shared/plain; printf '#!/bin/bash\necho bash\n' > /shared/bash; chmod +x /shared/*]
    volumeMounts:
    - {name: shared, mountPath: /shared}
  containers:
  - name: plain
    image: busybox:1.35
    command: [/shared/plain]
    volumeMounts:
    - {name: shared, mountPath: /shared}
  - name: bash
    image: busybox:1.35
    command: [/shared/bash]
    volumeMounts:
    - {name: shared, mountPath: /shared}
  - name: dir
    image: busybox:1.35
    command: [/shared]
    volumeMounts:
    - {name: shared, mountPath: /shared}
  - name: viash
    image: busybox:1.35
    command: [sh, -c, '/shared/plain; /shared/bash; echo $?']
    volumeMounts:
    - {name: shared, mountPath: /shared}
