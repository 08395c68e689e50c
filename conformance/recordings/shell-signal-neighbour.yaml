{apiVersion: podscope/v1, kind: Scenario, title: A helper signals the app to reload, kubernetes: '1.34', duration: 18s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  shareProcessNamespace: true
  volumes:
  - name: shared
    emptyDir: {}
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'trap ''echo reloading'' HUP; trap ''exit 0'' USR1; echo $$$$ > /shared/pid; while :; do sleep 1; done']
    volumeMounts:
    - {name: shared, mountPath: /shared}
  - name: helper
    image: busybox:1.35
    command: [sh, -c, sleep 3; kill -HUP $(cat /shared/pid); sleep 4; kill -USR1 $(cat /shared/pid); sleep 3; kill -0 $(cat /shared/pid) 2>/dev/null || echo gone]
    volumeMounts:
    - {name: shared, mountPath: /shared}
