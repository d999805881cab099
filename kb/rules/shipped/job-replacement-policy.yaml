format: 1
name: job-replacement-policy
statement: >
  With podReplacementPolicy Failed, a Job does not replace a pod that is still terminating. With
  TerminatingOrFailed it does.
announced_by: [132173]
since: v1.29.0
topics: [[podReplacementPolicy], [JobPodReplacementPolicy], [pod replacement policy]]
stated_as:
  - [podreplacementpolicy, terminating, not replac]
live:
  - name: terminating
    checks: a terminating pod is replaced under just one of the policies
    inputs:
      policy: [Failed, TerminatingOrFailed]
    steps:
      - create:
          kind: Job
          metadata: {name: work}
          spec:
            podReplacementPolicy: $policy
            template:
              spec:
                nodeName: node
                restartPolicy: Never
                containers: [{name: main, image: never-pulled}]
      - read: {pods: Pod}
        until: pods
        variables:
          first: pods[0].metadata.name
      - delete: Pod/$first
      # Either the replacement has come, or the Job has seen the pod terminate and counts no failure.
      - read: {job: Job/work, pods: Pod}
        until: >
          length(pods) > `1` ||
          job.status.terminating == `1` && !(job.status.failed || job.status.uncountedTerminatedPods.failed)
        results:
          replaced: length(pods) > `1`
    expect:
      - when: policy == 'Failed'
        then: {replaced: false}
      - then: {replaced: true}
