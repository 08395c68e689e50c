{apiVersion: podscope/v1, kind: Scenario, title: A log shipper follows a rotated file, kubernetes: '1.34', duration: 22s}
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
  - name: by-name
    image: busybox:1.35
    command: [sh, -c, trap 'exit 0' TERM; touch /shared/log; tail -n+1 -F /shared/log 2>/dev/null & wait]
    restartPolicy: Always
    volumeMounts:
    - {name: shared, mountPath: /shared}
  - name: by-file
    image: busybox:1.35
    command: [sh, -c, trap 'exit 0' TERM; tail -f /shared/log & wait]
    restartPolicy: Always
    volumeMounts:
    - {name: shared, mountPath: /shared}
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, for i in 1 2; do echo line $i >> /shared/log; sleep 3; done; mv /shared/log /shared/log.1; echo line 3 > /shared/log; sleep 4]
    volumeMounts:
    - {name: shared, mountPath: /shared}
