apiVersion: podscope/v1
kind: Scenario
title: A wrapper that passes the signal on
kubernetes: '1.34'
duration: 22s
actions:
- {at: 6s, do: delete, target: pod/demo}
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app
    image: busybox:1.35
    command: [sh, -c, 'sh -c ''trap "echo child stops; sleep 3; exit 7" TERM; while true; do sleep 1; done'' & pid=$!; trap ''kill -TERM $pid'' TERM; wait $pid; echo first $?; wait $pid; code=$?; echo second
        $code; exit $code']
