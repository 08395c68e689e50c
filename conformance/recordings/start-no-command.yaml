{apiVersion: podscope/v1, kind: Scenario, title: 'BusyBox with no command, and programs that read their input', kubernetes: '1.34', duration: 25s}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - {name: plain, image: 'busybox:1.35'}
  - {name: open, image: 'busybox:1.35', stdin: true}
  - name: cat
    image: busybox:1.35
    command: [cat]
    tty: true
