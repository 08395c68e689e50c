{apiVersion: podscope/v1, kind: Scenario, title: A random Job under OnFailure, kubernetes: '1.34', duration: 56s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 1
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: OnFailure
      initContainers:
      - name: proxy
        image: busybox:1.35
        command: [sh, -c, trap 'sleep 3; exit 0' TERM; sleep 3600 & wait]
        restartPolicy: Always
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, sleep 7; exit 3]
