{apiVersion: podscope/v1, kind: Scenario, title: A failure policy under OnFailure, kubernetes: '1.34', duration: 5s}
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
        values: [0]
        containerName: nope
  template:
    spec:
      restartPolicy: OnFailure
      containers:
      - name: a
        image: busybox:1.35
        command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
