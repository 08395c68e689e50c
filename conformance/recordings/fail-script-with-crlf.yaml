{apiVersion: podscope/v1, kind: Scenario, title: A script saved on Windows, kubernetes: '1.34', duration: 14s}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: scripts}
data:
  run.sh: "#!/bin/sh\r\necho hello\r\nsleep 2\r\n"
  check.sh: |
    echo fine
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: s
    configMap: {name: scripts, defaultMode: 493}
  restartPolicy: Never
  containers:
  - name: direct
    image: busybox:1.35
    command: [/s/run.sh]
    volumeMounts:
    - {name: s, mountPath: /s}
  - name: probed
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    volumeMounts:
    - {name: s, mountPath: /s}
    readinessProbe:
      exec:
        command: [/s/check.sh]
      periodSeconds: 2
