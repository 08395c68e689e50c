{apiVersion: podscope/v1, kind: Scenario, title: Hooks and a crash, kubernetes: '1.34', duration: 40s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: shared
    emptyDir: {}
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, cat /shared/log; sleep 5; exit 2]
    volumeMounts:
    - {name: shared, mountPath: /shared}
    lifecycle:
      postStart:
        exec:
          command: [sh, -c, sleep 1; echo post >> /shared/log]
      preStop:
        exec:
          command: [sh, -c, echo pre >> /shared/log]
