{apiVersion: podscope/v1, kind: Scenario, title: A job that is stopped and continued, kubernetes: '1.34', duration: 20s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, (for i in 1 2 3; do sleep 2; echo tick $i; done) & p=$!; sleep 3; kill -STOP $p; sleep 6; kill -CONT $p; wait $p; echo done]
