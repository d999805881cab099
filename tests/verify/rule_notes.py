"""Notes checked against one rule, on the sample's Go or on a changed copy of it."""

from ingest.git.trees import Trees
from ingest.notes.reader import read_contents
from ingest.runtime import Runtime
from kb.model.claims import Claim
from kb.rules.load import load_rules
from kb.sample.story import read_story
from kb.verify.facts import Facts
from tests.building import changelog

SOURCE = read_story().newest
RULES = {rule.name: rule for rule in load_rules(()) if rule.parts}


def source(path=None, old=None, new=None):
    """The sample's files, with one passage replaced."""
    if path is None:
        return SOURCE
    assert old in SOURCE[path]
    return SOURCE | {path: SOURCE[path].replace(old, new)}


def run_check(check, rule, releases, repo=None):
    """The claims and findings for `{release: {pr: text}}`."""
    trees = repo.trees() if repo else Trees()
    files = read_contents({"CHANGELOG.md": changelog(releases).encode()}, None, Runtime())
    scope = frozenset(releases) | {tree.release for tree in trees}
    outcomes = list(check(Facts(files, trees, (rule,), scope, Runtime())))
    claims = [outcome for outcome in outcomes if isinstance(outcome, Claim)]
    return claims, [outcome for outcome in outcomes if outcome not in claims]
