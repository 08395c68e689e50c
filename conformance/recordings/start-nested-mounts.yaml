{apiVersion: podscope/v1, kind: Scenario, title: Mounts that hide and nest, kubernetes: '1.34', duration: 12s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: shared
    emptyDir: {}
  - name: b
    emptyDir: {medium: Memory}
  restartPolicy: Never
  initContainers:
  - name: setup
    image: busybox:1.35
    command: [sh, -c, touch /shared/top; echo hi > /b/a]
    volumeMounts:
    - {name: shared, mountPath: /shared}
    - {name: b, mountPath: /b}
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'ls /data; ls /data/in; cat /etc/conf; cat /data/in/a; echo x > /etc/conf; echo $?']
    volumeMounts:
    - {name: b, mountPath: /data/in}
    - {name: shared, mountPath: /data}
    - {name: b, mountPath: /etc/conf, subPath: a}
