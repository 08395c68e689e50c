{apiVersion: podscope/v1, kind: Scenario, title: Parts of one volume, kubernetes: '1.34', duration: 14s}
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
    command: [sh, -c, mkdir /shared/one /shared/two; echo hi > /shared/one/f; touch /shared/two/g]
    volumeMounts:
    - {name: shared, mountPath: /shared}
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, cat /a/f; ls /all; ls /b; echo end]
    env:
    - {name: DIR, value: two}
    volumeMounts:
    - {name: shared, mountPath: /a, subPath: one}
    - {name: shared, mountPath: /b, subPathExpr: $(DIR)}
    - {name: shared, mountPath: /all}
