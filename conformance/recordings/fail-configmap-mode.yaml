{apiVersion: podscope/v1, kind: Scenario, title: A script from a ConfigMap that may not be run, kubernetes: '1.34', duration: 15s}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data:
  MODE: fast
  run.sh: |
    #!/bin/sh
    echo "mode $MODE, $1"
    sleep 3
    exit 4
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: s
    configMap: {name: settings}
  restartPolicy: Never
  containers:
  - name: direct
    image: busybox:1.35
    command: [/scripts/run.sh]
    volumeMounts:
    - {name: s, mountPath: /scripts}
  - name: shell
    image: busybox:1.35
    command: [sh, -c, /scripts/run.sh]
    volumeMounts:
    - {name: s, mountPath: /scripts}
  - name: read
    image: busybox:1.35
    command: [sh, /scripts/run.sh]
    volumeMounts:
    - {name: s, mountPath: /scripts}
