apiVersion: podscope/v1
kind: Scenario
title: A Job whose image cannot be pulled meets its deadline
kubernetes: '1.34'
duration: 28s
images:
  example/app:1: {pull: fail}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  activeDeadlineSeconds: 14
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: example/app:1
        command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
