{apiVersion: podscope/v1, kind: Scenario, title: Hooks on an init container, kubernetes: '1.34', duration: 5s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: setup
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      postStart:
        exec:
          command: [sh, -c, 'true']
    startupProbe:
      exec:
        command: ['true']
    livenessProbe:
      exec:
        command: ['true']
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
