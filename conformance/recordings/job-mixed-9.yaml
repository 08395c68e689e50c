{apiVersion: podscope/v1, kind: Scenario, title: A random Job under OnFailure, kubernetes: '1.34', duration: 56s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 0
  activeDeadlineSeconds: 27
  template:
    spec:
      restartPolicy: OnFailure
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, trap 'exit 143' TERM; sleep 4 & wait; exit 3]
