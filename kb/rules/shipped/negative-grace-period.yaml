format: 1
name: negative-grace-period
statement: A negative terminationGracePeriodSeconds is stored as 1. Zero and more stay as they are.
announced_by: [115606]
since: v1.27.0
topics: [[negative, terminationGracePeriodSeconds]]
stated_as:
  - [invalid negative, terminationgraceperiodseconds, treated as having]
live:
  - name: stored
    checks: the API server changes only a negative period
    inputs:
      seconds: [-5, 0, 7]
    steps:
      - pod: {name: web, spec: {terminationGracePeriodSeconds: $seconds}}
      - read: {pod: Pod/web}
        results:
          stored: pod.spec.terminationGracePeriodSeconds
    expect:
      - when: seconds < `0`
        then: {stored: 1}
      - then: {stored: $seconds}
