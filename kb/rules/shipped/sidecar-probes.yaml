format: 1
name: sidecar-probes
statement: >
  An init container may have probes only when its restartPolicy is Always, which makes it a sidecar.
announced_by: [129731]
since: v1.29.0
topics: [[sidecar container, probe], [restartable init container, probe]]
stated_as:
  - [only, sidecar container|restartable init container, may have|can have, probe]
live:
  - name: validation
    checks: the API server refuses probes on other init containers
    inputs:
      sidecar: [true, false]
      probe: [startupProbe, readinessProbe, livenessProbe]
    steps:
      - when: sidecar
        accepted: accepted
        create:
          kind: Pod
          metadata: {name: web}
          spec:
            containers: [{name: main, image: never-pulled}]
            initContainers:
              - {name: init, image: never-pulled, restartPolicy: Always, $probe: {tcpSocket: {port: 80}}}
      - when: "!sidecar"
        accepted: accepted
        create:
          kind: Pod
          metadata: {name: web}
          spec:
            containers: [{name: main, image: never-pulled}]
            initContainers: [{name: init, image: never-pulled, $probe: {tcpSocket: {port: 80}}}]
    expect:
      - then: {accepted: $sidecar}
