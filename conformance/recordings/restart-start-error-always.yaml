{apiVersion: podscope/v1, kind: Scenario, title: 'A missing program, again and again', kubernetes: '1.34', duration: 45s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [/nope]
  - name: other
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
