apiVersion: podscope/v1
kind: Scenario
title: A Job that cannot be configured waits
kubernetes: '1.34'
duration: 24s
missing: [configmap/settings]
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
        envFrom:
        - configMapRef: {name: settings}
