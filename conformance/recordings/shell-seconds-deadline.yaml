{apiVersion: podscope/v1, kind: Scenario, title: A loop with a deadline on the clock, kubernetes: '1.34', duration: 18s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'end=$(( $(date +%s) + 7 )); while [ $(date +%s) -lt $end ]; do sleep 0.5; done; echo over; exit 2']
