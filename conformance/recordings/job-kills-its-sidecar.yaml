{apiVersion: podscope/v1, kind: Scenario, title: The main container kills its helper, kubernetes: '1.34', duration: 25s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 0
  template:
    spec:
      shareProcessNamespace: true
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, sleep 5; killall tail; echo done]
      - name: logs
        image: busybox:1.35
        command: [tail, -f, /dev/null]
