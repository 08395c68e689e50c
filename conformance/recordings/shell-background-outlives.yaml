{apiVersion: podscope/v1, kind: Scenario, title: The end of PID 1 ends its children, kubernetes: '1.34', duration: 14s}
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
    command: [sh, -c, (sleep 3; echo early; sleep 5; echo late > /shared/late) & sleep 5]
    volumeMounts:
    - {name: shared, mountPath: /shared}
  - name: check
    image: busybox:1.35
    command: [sh, -c, sleep 10; ls /shared; echo checked]
    volumeMounts:
    - {name: shared, mountPath: /shared}
