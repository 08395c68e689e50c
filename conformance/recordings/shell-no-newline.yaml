{apiVersion: podscope/v1, kind: Scenario, title: Output without a final newline, kubernetes: '1.34', duration: 10s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, printf 'a'; sleep 1; printf 'b\n'; echo -n c; echo err >&2; sleep 1; printf '\n\nd']
