{apiVersion: podscope/v1, kind: Scenario, title: A helper ends at the first connection, kubernetes: '1.34', duration: 20s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, 'sleep 4; echo quit | nc localhost 9000; echo sent $?']
      - name: helper
        image: busybox:1.35
        command: [sh, -c, nc -l -p 9000; echo over]
