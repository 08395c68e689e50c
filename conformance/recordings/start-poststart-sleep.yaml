{apiVersion: podscope/v1, kind: Scenario, title: A sleep action after the start, kubernetes: '1.34', duration: 20s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: first
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      postStart:
        sleep: {seconds: 7}
  - name: second
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
