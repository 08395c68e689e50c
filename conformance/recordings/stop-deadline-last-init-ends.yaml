{apiVersion: podscope/v1, kind: Scenario, title: The last init container succeeds while the pod is being stopped, kubernetes: '1.34', duration: 22s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  activeDeadlineSeconds: 5
  initContainers:
  - name: setup
    image: busybox:1.35
    command: [sh, -c, sleep 10]
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
