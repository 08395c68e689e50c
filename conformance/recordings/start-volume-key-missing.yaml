{apiVersion: podscope/v1, kind: Scenario, title: A volume names a key that its ConfigMap lacks, kubernetes: '1.34', duration: 15s}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {a: '1'}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: shared
    configMap:
      name: settings
      items:
      - {key: b, path: b}
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    volumeMounts:
    - {name: shared, mountPath: /shared}
