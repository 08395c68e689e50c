{apiVersion: podscope/v1, kind: Scenario, title: Paths of mounts, kubernetes: '1.34', duration: 5s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: shared
    emptyDir: {}
  containers:
  - name: a
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    volumeMounts:
    - {name: shared, mountPath: /shared}
    - {name: shared, mountPath: /shared}
    - {name: shared, mountPath: /b, subPath: /abs}
    - {name: shared, mountPath: /c, subPath: ../up}
    - {name: shared, mountPath: /d, subPath: a, subPathExpr: b}
