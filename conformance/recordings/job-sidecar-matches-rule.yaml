{apiVersion: podscope/v1, kind: Scenario, title: A sidecar's exit code matches a failure rule, kubernetes: '1.34', duration: 24s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  podFailurePolicy:
    rules:
    - action: FailJob
      onExitCodes:
        operator: In
        values: [143]
  template:
    spec:
      restartPolicy: Never
      initContainers:
      - name: proxy
        image: busybox:1.35
        command: [sh, -c, trap 'sleep 1; exit 143' TERM; sleep 3600 & wait]
        restartPolicy: Always
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, sleep 3; exit 1]
