{apiVersion: podscope/v1, kind: Scenario, title: A key that the ConfigMap lacks, kubernetes: '1.34', duration: 18s}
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
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    env:
    - name: A
      valueFrom:
        configMapKeyRef: {name: settings, key: nope}
  - name: optional
    image: busybox:1.35
    command: [sh, -c, 'echo "[$A]"; sleep 3600']
    env:
    - name: A
      valueFrom:
        configMapKeyRef: {name: settings, key: nope, optional: true}
