{apiVersion: podscope/v1, kind: Scenario, title: A sidecar fails its liveness probe during init, kubernetes: '1.34', duration: 36s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  initContainers:
  - name: proxy
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    restartPolicy: Always
    livenessProbe:
      exec:
        command: ['false']
      periodSeconds: 4
      failureThreshold: 2
  - name: setup
    image: busybox:1.35
    command: [sh, -c, sleep 16]
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
