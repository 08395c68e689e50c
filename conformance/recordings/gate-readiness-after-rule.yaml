apiVersion: podscope/v1
kind: Scenario
title: Probes go on after a rule has restarted a container
kubernetes: '1.34'
duration: 26s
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
    command: [sh, -c, '[ -f /shared/n ] || { touch /shared/n; sleep 5; exit 42; }; sleep 3600']
    volumeMounts:
    - {name: shared, mountPath: /shared}
    restartPolicy: Never
    restartPolicyRules:
    - action: Restart
      exitCodes:
        operator: In
        values: [42]
    readinessProbe:
      exec:
        command: ['true']
      periodSeconds: 2
