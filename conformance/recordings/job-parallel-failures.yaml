{apiVersion: podscope/v1, kind: Scenario, title: Parallel failures share one back-off, kubernetes: '1.34', duration: 46s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  completions: 4
  parallelism: 2
  backoffLimit: 3
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, sleep 3; exit 1]
