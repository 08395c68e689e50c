{apiVersion: podscope/v1, kind: Scenario, title: What a user other than root may write, kubernetes: '1.34', duration: 14s}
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
    command: [sh, -c, echo a > /shared/root; echo b > /shared/secret; chmod 600 /shared/secret]
    volumeMounts:
    - {name: shared, mountPath: /shared}
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'id -u; touch /shared/x; echo $?; echo more >> /shared/root; echo $?; cat /shared/secret; echo $?']
    volumeMounts:
    - {name: shared, mountPath: /shared}
    securityContext: {runAsUser: 1000}
