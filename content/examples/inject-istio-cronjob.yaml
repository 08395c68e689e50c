apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
spec:
  schedule: "* * * * *"
  jobTemplate:
    spec:
      template:
        metadata:
          labels:
            sidecar.istio.io/inject: "true"
        spec:
          restartPolicy: Never
          containers:
          - name: report
            image: curlimages/curl:8.10.1
            command:
            - sh
            - -c
            - |
              echo working; sleep 10; echo done
---
apiVersion: podscope/v1
kind: Scenario
title: Istio keeps a CronJob at 1/2
description: >-
  The work is done, but istio-proxy never exits, so the
  pod stays NotReady and its Job does not complete.
# From 1.33 Istio injects a native sidecar.
kubernetes: "1.32"
duration: 50s
