{apiVersion: podscope/v1, kind: Scenario, title: 'Five completions, two at a time', kubernetes: '1.34', duration: 34s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  completions: 5
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, sleep 4]
