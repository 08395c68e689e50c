{apiVersion: podscope/v1, kind: Scenario, title: A Job whose sidecar never starts meets its deadline, kubernetes: '1.34', duration: 30s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  activeDeadlineSeconds: 12
  template:
    spec:
      restartPolicy: Never
      initContainers:
      - name: proxy
        image: busybox:1.35
        command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
        restartPolicy: Always
        startupProbe:
          exec:
            command: ['false']
          periodSeconds: 2
          failureThreshold: 50
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, echo done]
