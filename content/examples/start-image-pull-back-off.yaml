apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: web
    image: example/web:2.O
---
apiVersion: podscope/v1
kind: Scenario
title: A typo in the image tag
description: >-
  ErrImagePull and ImagePullBackOff take turns, and the
  pod is stuck in Pending until the tag is corrected.
images:
  example/web:2.O: {pull: fail}
  example/web:2.0: {pull: 6s}
actions:
- {at: 60s, do: setImage, image: example/web:2.0}
duration: 90s
