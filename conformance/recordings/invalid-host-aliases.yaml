{apiVersion: podscope/v1, kind: Scenario, title: Host aliases, kubernetes: '1.34', duration: 5s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  hostAliases:
  - ip: nope
    hostnames: [Bad_Name]
  subdomain: Bad.sub
  containers:
  - name: a
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
