apiVersion: podscope/v1
kind: Scenario
title: A rule on an init container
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
  initContainers:
  - name: setup
    image: busybox:1.35
    command: [sh, -c, 'n=$(cat /shared/n 2>/dev/null || echo 0); echo $((n + 1)) > /shared/n; echo "attempt $n"; sleep 2; set -- 42 1; shift $n; exit ${1:-0}']
    volumeMounts:
    - {name: shared, mountPath: /shared}
    restartPolicy: Never
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: In
        values: [42]
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
