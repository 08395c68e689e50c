{apiVersion: podscope/v1, kind: Scenario, title: A postStart hook that leaves a child behind, kubernetes: '1.34', duration: 22s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: free
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      postStart:
        exec:
          command: [sh, -c, sleep 8 >/dev/null 2>&1 &]
  - name: held
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      postStart:
        exec:
          command: [sh, -c, sleep 8 &]
  - name: last
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
