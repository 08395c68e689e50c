{apiVersion: podscope/v1, kind: Scenario, title: A random Job under Never, kubernetes: '1.34', duration: 56s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 2
  parallelism: 1
  completions: 3
  activeDeadlineSeconds: 19
  template:
    spec:
      restartPolicy: Never
      initContainers:
      - name: setup
        image: busybox:1.35
        command: [sh, -c, sleep 2]
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, trap 'exit 143' TERM; sleep 7 & wait; exit 1]
