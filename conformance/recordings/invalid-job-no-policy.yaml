{apiVersion: podscope/v1, kind: Scenario, title: A Job that names no restart policy, kubernetes: '1.34', duration: 5s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    spec:
      containers:
      - name: a
        image: busybox:1.35
        command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
