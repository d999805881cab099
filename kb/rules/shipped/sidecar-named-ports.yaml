format: 1
name: sidecar-named-ports
statement: A Service can target a sidecar's port by its name, as it can a main container's.
announced_by: [128850]
since: v1.29.0
topics: [[named port, sidecar], [named port, restartable init container]]
stated_as:
  - [named port, restartable init container|sidecar, accessed, service]
live:
  - name: port
    checks: the EndpointSlice controller finds the port in either container
    inputs:
      target: [of-sidecar, of-main]
    steps:
      - pod:
          name: web
          ready: true
          labels: {app: web}
          spec:
            containers:
              - {name: main, image: never-pulled, ports: [{name: of-main, containerPort: 8080}]}
            initContainers:
              - name: sidecar
                image: never-pulled
                restartPolicy: Always
                ports: [{name: of-sidecar, containerPort: 9090}]
      - create:
          kind: Service
          metadata: {name: web}
          spec: {selector: {app: web}, ports: [{port: 80, targetPort: $target}]}
      - read: {slices: EndpointSlice}
        until: slices[].endpoints[]
        results:
          port: slices[?endpoints] | [0].ports[0].port
    expect:
      - when: target == 'of-sidecar'
        then: {port: 9090}
      - then: {port: 8080}
