{apiVersion: podscope/v1, kind: Scenario, title: A Secret as files and variables, kubernetes: '1.34', duration: 12s}
---
apiVersion: v1
kind: Secret
metadata: {name: login}
data: {user: YWRtaW4=}
stringData: {word: sesame}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes:
  - name: shared
    secret: {secretName: login}
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'echo $DB_user; cat /shared/word; echo; ls /shared; echo x > /shared/word; echo $?']
    volumeMounts:
    - {name: shared, mountPath: /shared}
    envFrom:
    - prefix: DB_
      secretRef: {name: login}
