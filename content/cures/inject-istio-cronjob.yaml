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
              curl -sf -X POST localhost:15020/quitquitquit
---
apiVersion: podscope/v1
kind: Scenario
title: Tell the proxy to quit
description: >-
  The script's last step calls the agent's quit
  endpoint.
# From 1.33 Istio injects a native sidecar.
kubernetes: "1.32"
duration: 50s
