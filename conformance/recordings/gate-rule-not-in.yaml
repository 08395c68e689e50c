apiVersion: podscope/v1
kind: Scenario
title: A rule for every code but one
kubernetes: '1.34'
duration: 40s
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
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'n=$(cat /shared/n 2>/dev/null || echo 0); echo $((n + 1)) > /shared/n; echo "attempt $n"; sleep 2; set -- 0 5 7; shift $n; exit ${1:-0}']
    volumeMounts:
    - {name: shared, mountPath: /shared}
    restartPolicy: Never
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: NotIn
        values: [7]
