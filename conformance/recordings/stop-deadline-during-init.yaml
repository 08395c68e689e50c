{apiVersion: podscope/v1, kind: Scenario, title: activeDeadlineSeconds during an init container, kubernetes: '1.34', duration: 26s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  activeDeadlineSeconds: 6
  terminationGracePeriodSeconds: 5
  initContainers:
  - name: proxy
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    restartPolicy: Always
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
  - name: setup
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, sleep 60; true]
  containers:
  - name: app
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
