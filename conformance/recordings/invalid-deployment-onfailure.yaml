{apiVersion: podscope/v1, kind: Scenario, title: OnFailure in a StatefulSet, kubernetes: '1.34', duration: 5s}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: demo}
spec:
  serviceName: demo
  selector:
    matchLabels: {app: demo}
  template:
    metadata:
      labels: {app: demo}
    spec:
      restartPolicy: OnFailure
      containers:
      - name: a
        image: busybox:1.35
        command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
