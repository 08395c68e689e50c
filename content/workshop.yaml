apiVersion: podscope/v1
kind: Workshop
id: my-workshop
title: My workshop
description: One lesson to start from.
lessons:
  - id: slow-start
    title: A slow start
    summary: A liveness probe meets a slow program.
    minutes: 5
    story: |
      The new release of `app` needs **40 s** to start.
    predictions:
      - question: When is the pod Ready for good?
        choices: [After 40 s, Never]
        answer: 2
        explanation: Three failed probes take about 30 s, and each restart begins again.
    task: Let the app finish starting.
    hints:
      - text: Select a restart and read why it happened.
      - finding: liveness-kills-startup
        text: A `startupProbe` holds the liveness probe back.
    unlock: [kubernetes]
    debrief: A startup probe gives a slow start its own budget.
    notes: Ask who has raised `initialDelaySeconds` instead.
    start: |
      apiVersion: v1
      kind: Pod
      metadata: { name: demo }
      spec:
        containers:
          - name: app
            image: example/app:2
            readinessProbe: { tcpSocket: { port: 8080 } }
            livenessProbe: { tcpSocket: { port: 8080 } }
      ---
      apiVersion: podscope/v1
      kind: Scenario
      duration: 2m
      containers: { app: { startup: 40s } }
      expect: [{ readyWithin: 70s }]
    solution: |
      apiVersion: v1
      kind: Pod
      metadata: { name: demo }
      spec:
        containers:
          - name: app
            image: example/app:2
            readinessProbe: { tcpSocket: { port: 8080 } }
            livenessProbe: { tcpSocket: { port: 8080 } }
            startupProbe: { tcpSocket: { port: 8080 }, failureThreshold: 9 }
      ---
      apiVersion: podscope/v1
      kind: Scenario
      duration: 2m
      containers: { app: { startup: 40s } }
      expect: [{ readyWithin: 70s }]
