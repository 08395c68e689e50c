{apiVersion: podscope/v1, kind: Scenario, title: 'An EXIT trap tells the helper, even after a failure', kubernetes: '1.34', duration: 22s}
---
apiVersion: batch/v1
kind: Job
metadata: {name: demo}
spec:
  backoffLimit: 0
  template:
    spec:
      volumes:
      - name: shared
        emptyDir: {}
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.35
        command: [sh, -c, set -e; trap 'touch /shared/done' EXIT; sleep 4; false; echo no]
        volumeMounts:
        - {name: shared, mountPath: /shared}
      - name: helper
        image: busybox:1.35
        command: [sh, -c, 'tail -f /dev/null & child=$!; (until [ -f /shared/done ]; do sleep 1; done; kill $child) & wait $child; [ -f /shared/done ] && exit 0']
        volumeMounts:
        - {name: shared, mountPath: /shared}
