{apiVersion: podscope/v1, kind: Scenario, title: A postStart hook that ends its own container, kubernetes: '1.34', duration: 28s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: OnFailure
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, trap 'echo stopping; exit 0' TERM; echo started; sleep 3600 & wait]
    lifecycle:
      postStart:
        exec:
          command: [sh, -c, sleep 2; kill 1; sleep 5]
