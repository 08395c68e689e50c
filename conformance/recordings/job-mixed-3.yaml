{apiVersion: podscope/v1, kind: Scenario, title: A random Job under Never, kubernetes: '1.34', duration: 56s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 3
  parallelism: 1
  completions: 2
  template:
    spec:
      restartPolicy: Never
      initContainers:
      - name: proxy
        image: busybox:1.35
        command: [sh, -c, sleep 5; exit 1]
        restartPolicy: Always
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, sleep 4; exit 3]
