{apiVersion: podscope/v1, kind: Scenario, title: A short container with a longer postStart, kubernetes: '1.34', duration: 30s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: OnFailure
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, echo hi; sleep 1]
    lifecycle:
      postStart:
        exec:
          command: [sh, -c, sleep 4]
