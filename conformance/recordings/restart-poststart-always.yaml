{apiVersion: podscope/v1, kind: Scenario, title: A postStart hook that always fails, kubernetes: '1.34', duration: 45s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      postStart:
        exec:
          command: [sh, -c, exit 1]
      preStop:
        exec:
          command: [sh, -c, sleep 2]
  - name: other
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
