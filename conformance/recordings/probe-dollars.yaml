{apiVersion: podscope/v1, kind: Scenario, title: Kubernetes expands a probe before the shell does, kubernetes: '1.34', duration: 16s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: static
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    env:
    - {name: A, value: x}
    - {name: B, value: $(A)}
    readinessProbe:
      exec:
        command: [sh, -c, test '$(A)' = x && test '$(B)' = '$''(A)' && test '$$' = '$']
      periodSeconds: 2
  - name: field
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    env:
    - name: POD
      valueFrom:
        fieldRef: {fieldPath: metadata.name}
    readinessProbe:
      exec:
        command: [sh, -c, test '$(POD)' = '']
      periodSeconds: 2
