apiVersion: podscope/v1
kind: Scenario
title: An init container waits for a name
kubernetes: '1.34'
duration: 20s
missing: [service/db]
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  initContainers:
  - name: wait
    image: busybox:1.35
    command: [sh, -c, until nslookup db >/dev/null 2>&1; do echo waiting; sleep 30; done]
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
