{apiVersion: podscope/v1, kind: Scenario, title: A deadline stops sidecars in order, kubernetes: '1.34', duration: 32s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  activeDeadlineSeconds: 10
  initContainers:
  - name: first
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    restartPolicy: Always
  - name: second
    image: busybox:1.35
    command: [sh, -c, trap 'sleep 4; exit 1' TERM; sleep 3600 & wait]
    restartPolicy: Always
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'sleep 3; exit 0' TERM; sleep 3600 & wait]
