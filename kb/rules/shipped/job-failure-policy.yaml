format: 1
name: job-failure-policy
statement: >
  A Job fails at once when a pod exits with a code for which its podFailurePolicy says FailJob.
  Another code only counts towards the backoff limit.
announced_by: [111113]
since: v1.26.0
topics: [[podFailurePolicy], [pod failure policy]]
stated_as:
  - [failjob, exit code, job, fail]
live:
  - name: exit-code
    checks: just the named exit code fails the Job
    inputs:
      exit_code: [42, 1]
    steps:
      - create:
          kind: Job
          metadata: {name: work}
          spec:
            podFailurePolicy:
              rules: [{action: FailJob, onExitCodes: {operator: In, values: [42]}}]
            template:
              spec: {restartPolicy: Never, containers: [{name: main, image: never-pulled}]}
      - read: {pods: Pod}
        until: pods
        variables:
          first: pods[0].metadata.name
      - patch: Pod/$first
        to:
          status:
            phase: Failed
            containerStatuses: [{name: main, state: {terminated: {exitCode: $exit_code}}}]
      - read: {job: Job/work}
        until: job.status.failed
        results:
          job_fails: length(job.status.conditions[?type == 'Failed' || type == 'FailureTarget'] || '') > `0`
    expect:
      - when: exit_code == `42`
        then: {job_fails: true}
      - then: {job_fails: false}
