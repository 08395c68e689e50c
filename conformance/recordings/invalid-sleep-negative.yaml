{apiVersion: podscope/v1, kind: Scenario, title: 'A negative sleep, and one under no grace', kubernetes: '1.34', duration: 5s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 0
  containers:
  - name: a
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      postStart:
        sleep: {seconds: -1}
      preStop:
        sleep: {seconds: 1}
