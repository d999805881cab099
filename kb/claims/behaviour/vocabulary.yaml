# The words by which notes spell out sets and state rules. Which members a set has is never written
# here: that comes from running its rule.

sets:
  - title: the terminal phases of a pod
    rule: terminal-phases
    input: phase        # the table's column of candidates
    result: terminal    # the table's column that says which of them are members
    name: terminal
    owners: [pod, pods]
    # The noun that says "these are values of the field", and looser nouns for it.
    fields: [phase, phases, podphase]
    loose_fields: [state, states, status, statuses]
    # Go writes the value Failed as PodFailed.
    constant_prefix: pod
    values: [pending, running, succeeded, failed, unknown]
    # Words that people mistake for values.
    lookalikes: [unready, notready, ready, terminating, deleting, deleted, unhealthy, waiting,
                 scheduled, unscheduled, unschedulable, initializing, starting, crashloopbackoff]
    # In lower case these describe a pod and name no value: "completed or failed pods".
    descriptions: [completed, complete, finished, done, successful, success, failure, error,
                   errored, evicted, terminated, exited, stopped, crashed, killed, preempted]
    # Other things that can be terminal. The first kind has the field too, the second has not.
    rivals: [volume, volumes, pv, pvs, pvc, pvcs, persistentvolume, persistentvolumes,
             persistentvolumeclaim, persistentvolumeclaims, claim, claims, namespace, namespaces,
             workflow, workflows, kubeadm, migration, migrations, backup, backups, build, builds,
             machine, machines]
    loose_rivals: [job, jobs, cronjob, cronjobs, container, containers, csr, csrs, certificate,
                   certificatesigningrequest, certificatesigningrequests, request, requests, node,
                   nodes, deployment, deployments, rollout, rollouts, operation, operations, task,
                   tasks, resize, snapshot, snapshots, disk, disks, vm, vms, instance, instances,
                   balancer, balancers, resource, resources, probe, probes, session, sessions,
                   condition, conditions]

grammar:
  conjunctions: [or, and, /, "|", "&", and/or]
  articles: [a, an, the, its, their, each, any, every, one]
  copulas: [is, are, thus, as]
  # "a pod reaches a terminal phase"
  predicates: [is, are, was, were, be, being, been, has, have, had, reach, reaches, reached,
               reaching, enter, enters, entered, entering, become, becomes, became, transitions,
               transitioned, moves, moved]
  # These may stand between a subject and the set's name, beside articles and predicates.
  approaches: [in, into, to, at, of, s, "yet", already, now, still, considered, longer]
  pronouns: [it, they, that, which, who, them, those, ones, and, or, but, will, can, may, must]
  # Like a negation, these set what follows apart from the set.
  contrasts: [neither, nor, before, but, than, except, outside]
  # These announce a definition: "terminal pods, i.e. ...".
  definers: ["(", "[", ":", "-", ie, namely, viz, specifically, those, ones, means, mean,
             meaning, defined, only, exactly, aka, denotes, refers]
  # Nothing else may stand between a set's name and its list. "such as", "unlike", "and", "from"
  # and "not" are left out on purpose: they bring examples, contrasts and changes.
  links: [",", ")", s, that, which, whose, where, with, in, of, as, to, at, for, either, both,
          two, three, it, they, when, whenever, if, once, having, set, equal, equals, value, values,
          field, following, these, other, words, here, now, currently, all, ended, up,
          reported, reports, report, considered, called, known, also, consist, consists, comprise,
          comprises, count, counts, so, just, we, "=", thus, treated, already, by,
          whether, marked, can]
  # These may be repeated for each member: "in phase Failed or in phase Succeeded".
  lead_ins: [in, the, a, an, is, are, has, have, with, those, that, whose, "=", become]
  # Without a definer, these tell of another time: "from a terminal phase to Running".
  changes: [to, was, were, had, now, marked, reported]
  # After a list, these make it a list of examples.
  open_ends: [etc, eg, others, similar, example, instance, forth]

# How a sentence states a rule. What it must say is in each rule's `stated_as` and `terms`.
statements:
  # "Fixed a bug where ...": what follows is the fault, so the note claims its opposite.
  fixes: [fix, fixes, fixed, resolve, resolves, resolved, corrects, corrected]
  fault_openers: [where, that, which, causing, whereby]
  # A sentence with one of these does not say what the release does.
  hedges: [known, test, tests, e2e, docs, documentation, metric, metrics]
  # These may stand between "only" or "never" and the terms on either side of it.
  fillers: [is, are, be, will, can, ever, "true", set, to, marked, reported, as, when, if, while,
            for, that, which, a, an, the, it, they, its, pod, pods, endpoint, endpoints,
            condition, now, considered]
  # With one of these, a sentence makes its own exception.
  qualifiers: [unless, except, or, normally, usually, default, otherwise, apart]
