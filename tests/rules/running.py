"""Running rules on small trees."""

from ingest.runtime import Runtime
from kb.rules.run import run_rules

RELEASE = "v1.24.2"


def result_of(rule, repo, files, release=RELEASE):
    repo.commit(files, tag=release)
    return run_rules([rule], repo.trees(), Runtime())[-1]
