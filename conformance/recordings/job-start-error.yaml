{apiVersion: podscope/v1, kind: Scenario, title: A Job whose command is missing, kubernetes: '1.34', duration: 45s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [/nope]
