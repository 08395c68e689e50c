{apiVersion: podscope/v1, kind: Scenario, title: No DNS policy and no configuration, kubernetes: '1.34', duration: 5s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  dnsPolicy: None
  containers:
  - name: a
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
