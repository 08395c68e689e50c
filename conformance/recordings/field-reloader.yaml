{apiVersion: podscope/v1, kind: Scenario, title: A helper notices a changed file by its checksum, kubernetes: '1.34', duration: 24s}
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
    command: [sh, -c, echo one > /shared/conf; sleep 7; echo two > /shared/conf; sleep 6]
    volumeMounts:
    - {name: shared, mountPath: /shared}
  - name: reloader
    image: busybox:1.35
    command: [sh, -c, 'sleep 2; old=$(md5sum /shared/conf); while [ "$(md5sum /shared/conf)" = "$old" ]; do sleep 2; done; echo changed; cp /shared/conf /tmp/seen; cmp -s /shared/conf /tmp/seen; echo $?;
        truncate -s 0 /tmp/seen; cmp -s /shared/conf /tmp/seen; echo $?; diff -q /shared/conf /tmp/seen']
    volumeMounts:
    - {name: shared, mountPath: /shared}
