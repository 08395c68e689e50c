{apiVersion: podscope/v1, kind: Scenario, title: successPolicy ends the other indexes, kubernetes: '1.34', duration: 22s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  completions: 2
  parallelism: 2
  completionMode: Indexed
  successPolicy:
    rules:
    - {succeededIndexes: '0'}
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, 'if [ "$JOB_COMPLETION_INDEX" = 0 ]; then sleep 5; exit 0; fi; trap ''sleep 3; exit 143'' TERM;
            sleep 3600 & wait']
