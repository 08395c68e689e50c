{apiVersion: podscope/v1, kind: Scenario, title: A container exits by itself during postStart, kubernetes: '1.34', duration: 16s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, sleep 3]
    lifecycle:
      postStart:
        exec:
          command: [sh, -c, sleep 9]
