apiVersion: podscope/v1
kind: Scenario
title: The reduced back-off leaves pulls alone
kubernetes: '1.34'
duration: 50s
images:
  example/app:1: {pull: fail}
featureGates: {ReduceDefaultCrashLoopBackOffDecay: true}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: example/app:1
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
