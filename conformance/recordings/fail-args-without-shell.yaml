{apiVersion: podscope/v1, kind: Scenario, title: A whole command line in one word, kubernetes: '1.34', duration: 20s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sleep 30]
  - name: args
    image: busybox:1.35
    args: [echo, hello]
