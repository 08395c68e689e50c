{apiVersion: podscope/v1, kind: Scenario, title: Names that an image cannot have, kubernetes: '1.34', duration: 14s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: a
    image: 'busybox:'
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
  - name: b
    image: example/app:1:2
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
  - name: c
    image: example//app
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
  - name: d
    image: busybox@sha256:abc
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
  - name: e
    image: example/-app
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
  - name: f
    image: example.com/Shop/app:1
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
