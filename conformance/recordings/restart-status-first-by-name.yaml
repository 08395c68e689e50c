{apiVersion: podscope/v1, kind: Scenario, title: STATUS comes from the first container by name, kubernetes: '1.34', duration: 16s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: a
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, sleep 3]
  - name: b
    image: busybox:1.35
    imagePullPolicy: IfNotPresent
    command: [sh, -c, sleep 2; exit 1]
