{apiVersion: podscope/v1, kind: Scenario, title: What a pod of an indexed Job knows, kubernetes: '1.34', duration: 16s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  completionMode: Indexed
  completions: 2
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, echo index $JOB_COMPLETION_INDEX on $(hostname); sleep 2]
