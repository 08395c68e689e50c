apiVersion: podscope/v1
kind: Scenario
title: An init container is retried in a Never pod
kubernetes: '1.34'
duration: 24s
featureGates: {ContainerRestartRules: true}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: shared
    emptyDir: {}
  restartPolicy: Never
  initContainers:
  - name: setup
    image: busybox:1.35
    command: [sh, -c, 'n=$(cat /shared/n 2>/dev/null || echo 0); echo $((n + 1)) > /shared/n; echo "attempt $n"; sleep 2; set -- 1 0; shift $n; exit ${1:-0}']
    volumeMounts:
    - {name: shared, mountPath: /shared}
    restartPolicy: OnFailure
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, sleep 2]
