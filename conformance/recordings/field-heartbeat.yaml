{apiVersion: podscope/v1, kind: Scenario, title: A helper leaves when a heartbeat grows old, kubernetes: '1.34', duration: 30s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  template:
    spec:
      volumes:
      - name: shared
        emptyDir: {}
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, for i in 1 2 3 4 5; do touch /shared/beat; sleep 1; done]
        volumeMounts:
        - {name: shared, mountPath: /shared}
      - name: helper
        image: busybox:1.35
        command: [sh, -c, 'sleep 2; while [ $(( $(date +%s) - $(date -r /shared/beat +%s) )) -lt 6 ]; do sleep 1; done; echo leaving']
        volumeMounts:
        - {name: shared, mountPath: /shared}
