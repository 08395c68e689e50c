{apiVersion: podscope/v1, kind: Scenario, title: Users out of range, kubernetes: '1.34', duration: 5s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  securityContext: {runAsUser: 2147483648}
  containers:
  - name: a
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    securityContext: {runAsUser: -1}
  - name: b
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    securityContext: {privileged: true, allowPrivilegeEscalation: false}
