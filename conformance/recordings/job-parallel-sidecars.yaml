{apiVersion: podscope/v1, kind: Scenario, title: Parallel pods with sidecars and a deadline, kubernetes: '1.34', duration: 30s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  completions: 6
  parallelism: 2
  activeDeadlineSeconds: 17
  template:
    spec:
      restartPolicy: Never
      initContainers:
      - name: proxy
        image: busybox:1.35
        command: [sh, -c, trap 'echo stopping; sleep 3; exit 0' TERM; sleep 3600 & wait]
        restartPolicy: Always
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, sleep 4]
