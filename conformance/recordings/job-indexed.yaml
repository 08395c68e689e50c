{apiVersion: podscope/v1, kind: Scenario, title: One index keeps failing, kubernetes: '1.34', duration: 44s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  completions: 3
  parallelism: 2
  completionMode: Indexed
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, 'if [ "$JOB_COMPLETION_INDEX" = 1 ]; then sleep 3; exit 1; fi; sleep 8']
