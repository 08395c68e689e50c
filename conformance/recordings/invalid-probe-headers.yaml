{apiVersion: podscope/v1, kind: Scenario, title: Headers and empty handlers, kubernetes: '1.34', duration: 5s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: a
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    livenessProbe:
      httpGet:
        port: 80
        httpHeaders:
        - {name: bad header, value: x}
  - name: b
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      preStop: {}
  - name: c
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      postStart:
        exec: {}
  - name: d
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    livenessProbe: {}
