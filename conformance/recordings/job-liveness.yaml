{apiVersion: podscope/v1, kind: Scenario, title: A liveness probe in a Job, kubernetes: '1.34', duration: 50s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, trap 'exit 0' TERM; sleep 3600 & wait]
        livenessProbe:
          exec:
            command: ['false']
          periodSeconds: 3
          failureThreshold: 2
