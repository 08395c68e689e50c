apiVersion: podscope/v1
kind: Scenario
title: A helper waits in preStop for a file that never comes
kubernetes: '1.34'
duration: 28s
actions:
- {at: 6s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: shared
    emptyDir: {}
  terminationGracePeriodSeconds: 9
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    volumeMounts:
    - {name: shared, mountPath: /shared}
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    volumeMounts:
    - {name: shared, mountPath: /shared}
    lifecycle:
      preStop:
        exec:
          command: [sh, -c, 'until [ -f /shared/done ]; do sleep 1; done']
