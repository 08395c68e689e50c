apiVersion: batch/v1
kind: Job
metadata:
  name: import
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: OnFailure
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
title: The failed Job's pod has vanished
description: >-
  BackoffLimitExceeded, and no pod to read logs from:
  under OnFailure the Job counts restarts, then deletes
  the pod.
duration: 90s
