apiVersion: podscope/v1
kind: Scenario
title: Bad pod failure rules
kubernetes: '1.34'
duration: 1s
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  podReplacementPolicy: TerminatingOrFailed
  podFailurePolicy:
    rules:
    - action: Fail
      onExitCodes:
        containerName: main
        operator: In
        values: [2, 0, 2]
    - {action: FailIndex}
    - action: Ignore
      onExitCodes:
        operator: Is
        values: []
      onPodConditions:
      - {type: DisruptionTarget, status: 'Yes'}
    - onExitCodes:
        values: [1]
  template:
    metadata:
      labels: {app: demo}
    spec:
      restartPolicy: OnFailure
      containers:
      - {name: app, image: 'busybox:1.35'}
