{apiVersion: podscope/v1, kind: Scenario, title: A sidecar ignores the end of its Job, kubernetes: '1.34', duration: 26s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    spec:
      restartPolicy: Never
      terminationGracePeriodSeconds: 8
      initContainers:
      - name: proxy
        image: busybox:1.35
        command: [sleep, '3600']
        restartPolicy: Always
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, sleep 2]
