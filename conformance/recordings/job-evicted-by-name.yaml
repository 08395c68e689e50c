{apiVersion: podscope/v1, kind: Scenario, title: The first of two containers fails, kubernetes: '1.34', duration: 32s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 2
  podFailurePolicy:
    rules:
    - action: FailJob
      onExitCodes:
        containerName: fails
        operator: NotIn
        values: [1]
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: fails
        image: busybox:1.35
        command: [sh, -c, sleep 2; exit 3]
      - name: slow
        image: busybox:1.35
        command: [sh, -c, sleep 11]
