{apiVersion: podscope/v1, kind: Scenario, title: A sidecar crashes while an init container runs, kubernetes: '1.34', duration: 40s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, sleep 4; exit 1]
    restartPolicy: Always
  - name: migrate
    image: busybox:1.35
    command: [sh, -c, sleep 14]
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
