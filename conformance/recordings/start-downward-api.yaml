{apiVersion: podscope/v1, kind: Scenario, title: Facts about the pod in files and variables, kubernetes: '1.34', duration: 12s}
---
apiVersion: v1
kind: Pod
metadata:
  name: demo
  labels: {tier: web, app: shop}
spec:
  volumes:
  - name: i
    downwardAPI:
      items:
      - path: labels
        fieldRef: {fieldPath: metadata.labels}
      - path: name
        fieldRef: {fieldPath: metadata.name}
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, echo $POD $MEM $CPU $(hostname); cat /info/labels; echo; cat /info/name; echo; pwd; id -u]
    workingDir: /work/here
    env:
    - name: POD
      valueFrom:
        fieldRef: {fieldPath: metadata.name}
    - name: MEM
      valueFrom:
        resourceFieldRef: {resource: requests.memory, divisor: 1Mi}
    - name: CPU
      valueFrom:
        resourceFieldRef: {resource: requests.cpu}
    resources:
      requests: {memory: 8Mi, cpu: 5m}
    volumeMounts:
    - {name: i, mountPath: /info}
