{apiVersion: podscope/v1, kind: Scenario, title: A deadline on the pods of a Job, kubernetes: '1.34', duration: 45s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      activeDeadlineSeconds: 6
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, trap 'exit 0' TERM; sleep 3600 & wait]
