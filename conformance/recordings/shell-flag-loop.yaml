apiVersion: podscope/v1
kind: Scenario
title: A trap sets a flag that ends the loop
kubernetes: '1.34'
duration: 20s
actions:
- {at: 6s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'stop=0; trap ''stop=1'' TERM; n=0; while [ $stop -eq 0 ]; do n=$((n+1)); sleep 4; done; echo after $n; sleep 2']
