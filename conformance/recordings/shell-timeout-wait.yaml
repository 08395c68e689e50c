{apiVersion: podscope/v1, kind: Scenario, title: timeout around a wait loop, kubernetes: '1.34', duration: 18s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  initContainers:
  - name: wait
    image: busybox:1.35
    command: [sh, -c, 'timeout 6 sh -c ''until [ -f /tmp/x ]; do sleep 1; done'' || { echo gave up $?; exit 1; }']
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
