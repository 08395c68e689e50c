{apiVersion: podscope/v1, kind: Scenario, title: A script from a ConfigMap, kubernetes: '1.34', duration: 15s}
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
    configMap: {name: settings, defaultMode: 493}
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [/scripts/run.sh, one]
    volumeMounts:
    - {name: s, mountPath: /scripts}
    envFrom:
    - configMapRef: {name: settings}
