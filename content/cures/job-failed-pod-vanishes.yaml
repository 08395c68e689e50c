apiVersion: batch/v1
kind: Job
metadata:
  name: import
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: import
        image: busybox:1.35
        command:
        - sh
        - -c
        - sleep 4; echo "bad row 17"; exit 1
---
apiVersion: podscope/v1
kind: Scenario
title: Use restartPolicy Never
description: >-
  Each attempt is a pod of its own, which stays with its
  logs.
duration: 90s
