apiVersion: podscope/v1
kind: Scenario
title: An Ignore rule excuses an eviction
kubernetes: '1.34'
duration: 30s
actions:
- {at: 6s, do: evict, target: job/demo, pod: 0}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 0
  podFailurePolicy:
    rules:
    - action: Ignore
      onPodConditions:
      - {type: DisruptionTarget}
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, trap 'sleep 4; exit 143' TERM; sleep 3600 & wait]
