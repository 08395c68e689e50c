apiVersion: podscope/v1
kind: Scenario
title: Restarts by rule do not count in a Never Job
kubernetes: '1.34'
duration: 40s
featureGates: {ContainerRestartRules: true}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 0
  template:
    spec:
      volumes:
      - name: shared
        emptyDir: {}
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, 'n=$(cat /shared/n 2>/dev/null || echo 0); echo $((n + 1)) > /shared/n; echo "attempt $n"; sleep 2; set -- 42 42 0; shift $n; exit ${1:-0}']
        volumeMounts:
        - {name: shared, mountPath: /shared}
        restartPolicy: Never
        restartPolicyRules:
        - action: Restart
          exitCodes:
            operator: In
            values: [42]
