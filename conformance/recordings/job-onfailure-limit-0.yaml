{apiVersion: podscope/v1, kind: Scenario, title: backoffLimit 0 under OnFailure allows the restart to begin, kubernetes: '1.34',
  duration: 22s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: OnFailure
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, sleep 5; exit 1]
