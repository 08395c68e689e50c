{apiVersion: podscope/v1, kind: Scenario, title: Variables in a probe and in a hook, kubernetes: '1.34', duration: 16s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, touch /tmp/ok; trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    env:
    - {name: FILE, value: /tmp/ok}
    readinessProbe:
      exec:
        command: [cat, $(FILE)]
      periodSeconds: 2
  - name: hooked
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    env:
    - {name: FILE, value: /etc/hostname}
    lifecycle:
      postStart:
        exec:
          command: [cat, $(FILE)]
