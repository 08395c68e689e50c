{apiVersion: podscope/v1, kind: Scenario, title: A read-only root and a read-only mount, kubernetes: '1.34', duration: 15s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: shared
    emptyDir: {}
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'touch /tmp/x; echo $?; echo a > /shared/a; echo $?; mkdir /data; echo $?']
    securityContext: {readOnlyRootFilesystem: true}
    volumeMounts:
    - {name: shared, mountPath: /shared, readOnly: true}
