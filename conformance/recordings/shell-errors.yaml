apiVersion: podscope/v1
kind: Scenario
title: What the shell and its programs say when they fail
kubernetes: '1.34'
duration: 20s
---
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  restartPolicy: Never
  containers:
  - name: app
    image: busybox:1.35
    command:
    - sh
    - -c
    - |
      exec 2>&1
      nope; echo "missing $?"
      cd /nope; cat /nope; rm /nope; mkdir /tmp; echo > /nope/x
      ln -s a /tmp/link; ln -s a /tmp/link
      [ a -eq 1 ]; echo "test $?"
      timeout 2 sleep 10; echo "timeout $?"
      kill 1; kill -9 1; echo "still PID 1"
      sleep 3
      set -eu
      echo "$unset"
