apiVersion: podscope/v1
kind: Scenario
title: Names and labels that break their formats
kubernetes: '1.34'
duration: 1s
---
apiVersion: v1
kind: Pod
metadata:
  name: My_Pod
  labels: {bad key: bad value}
spec:
  hostname: Big_Host
  containers:
  - {name: My_App, image: 'busybox:1.35'}
  - {name: a.b, image: 'busybox:1.35'}
  - {image: 'busybox:1.35'}
  - {name: bare}
  - {name: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, image: 'busybox:1.35'}
  - {name: spaced, image: ' busybox', imagePullPolicy: always}
