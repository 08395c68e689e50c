{apiVersion: podscope/v1, kind: Scenario, title: Exit codes of unusual ends, kubernetes: '1.34', duration: 14s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: a
    image: busybox:1.35
    command: [sh, -c, exit 256]
  - name: b
    image: busybox:1.35
    command: [sh, -c, exit 300]
  - name: c
    image: busybox:1.35
    command: [sh, -c, kill -9 $$$$; echo alive]
  - name: d
    image: busybox:1.35
    command: [sh, -c, 'sh -c ''kill -SEGV $$$$''; exit $?']
  - name: e
    image: busybox:1.35
    command: [sh, -c, false | true]
  - name: f
    image: busybox:1.35
    command: [sh, -c, set -o pipefail; false | true]
