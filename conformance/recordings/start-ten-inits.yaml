{apiVersion: podscope/v1, kind: Scenario, title: Many quick init containers, kubernetes: '1.34', duration: 28s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: step0
    image: busybox:1.35
    command: [sh, -c, 'true']
  - name: step1
    image: busybox:1.35
    command: [sh, -c, 'true']
  - name: step2
    image: busybox:1.35
    command: [sh, -c, 'true']
  - name: step3
    image: busybox:1.35
    command: [sh, -c, 'true']
  - name: step4
    image: busybox:1.35
    command: [sh, -c, 'true']
  - name: step5
    image: busybox:1.35
    command: [sh, -c, 'true']
  - name: step6
    image: busybox:1.35
    command: [sh, -c, 'true']
  - name: step7
    image: busybox:1.35
    command: [sh, -c, 'true']
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
