{apiVersion: podscope/v1, kind: Scenario, title: tail and grep wait for a line, kubernetes: '1.34', duration: 24s}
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
    command: [sh, -c, echo boot > /shared/log; sleep 5; echo ready >> /shared/log; sleep 6; echo more >> /shared/log; sleep 2]
    volumeMounts:
    - {name: shared, mountPath: /shared}
  - name: waiter
    image: busybox:1.35
    command: [sh, -c, sleep 2; tail -f /shared/log | grep -q ready; echo seen]
    volumeMounts:
    - {name: shared, mountPath: /shared}
  - name: looper
    image: busybox:1.35
    command: [sh, -c, 'sleep 2; tail -n +1 -F /shared/log | while read l; do echo "got $l"; [ "$l" = ready ] && break; done; echo over']
    volumeMounts:
    - {name: shared, mountPath: /shared}
