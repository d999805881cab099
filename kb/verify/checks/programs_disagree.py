"""The programs of a release should bear out what kb reads in its tree.

Where they do not, the programs count. Either kb misread the source, or the programs were built from
other source, as a vendor's are.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from kb.evidence.programs.disagreements import Disagreement, disagreements
from kb.evidence.programs.source import ProgramsSource
from kb.evidence.tree import TreeSource
from kb.kinds import all_kinds
from kb.model.findings import Finding, Severity, finding_id
from kb.model.locations import Location
from kb.model.observations import Observation, contradicts
from kb.model.subjects import Declaration
from kb.verify.facts import Facts

CHECK = "programs-disagree"

_NAMES_SHOWN = 8
_CAUSE = "The programs count: they have a vendor's patch, or kb misread the tree."


def check(facts: Facts) -> Iterator[Finding]:
    for observation in facts.observations:
        if tree := facts.trees_in_scope.get(observation.release):
            yield from _on_rules(observation, facts)
            found = list(
                disagreements(ProgramsSource(observation), TreeSource(tree, facts.runtime))
            )
            yield from (_on_values(each, tree.release, tree.rev) for each in found if each.declared)
            lacking = (each.seen for each in found if not each.declared)
            for kind, group in groupby(lacking, lambda seen: seen.subject.kind):
                yield _on_lacking(kind, list(group), tree.release)


def _on_rules(observation: Observation, facts: Facts) -> Iterator[Finding]:
    release = observation.release
    read = {result.rule: result for result in facts.rule_results if result.release == release}
    for seen in observation.results:
        if seen.rule in read and contradicts(seen, read[seen.rule]):
            own = read[seen.rule]
            message = (
                f"At {release} the verdict on {seen.rule} is `{seen.verdict}` in the programs "
                f"({seen.reason}), but `{own.verdict}` in the tree ({own.reason})."
            )
            evidence = own.evidence or own.symbols
            yield _finding(Severity.WARNING, release, seen.rule, message, evidence, rule=seen.rule)


def _on_values(found: Disagreement, release: str, rev: str) -> Finding:
    seen, declared = found.seen, found.declared
    assert declared
    subject = f"the {all_kinds()[seen.subject.kind].noun} {_named(seen)}"
    differences = "; ".join(
        f"{key} `{seen.values[key]}` in the programs, but `{declared.values[key]}` in the tree"
        for key in found.keys
    )
    evidence = [Location(rev, place.path, place.line) for place in [declared.place] if place]
    message = f"At {release} {subject} has {differences}."
    return _finding(Severity.INFO, release, subject, message, evidence)


def _on_lacking(kind: str, lacking: Sequence[Declaration], release: str) -> Finding:
    names = ", ".join(map(_named, lacking[:_NAMES_SHOWN]))
    more = f", and {len(lacking) - _NAMES_SHOWN} more" if len(lacking) > _NAMES_SHOWN else ""
    noun = all_kinds()[kind].noun
    message = f"At {release} the programs have a {noun} that the tree lacks: {names}{more}."
    return _finding(Severity.INFO, release, kind, message)


def _named(seen: Declaration) -> str:
    return f"{seen.name} of {seen.owner}" if seen.owner else seen.name


def _finding(
    severity: Severity,
    release: str,
    subject: str,
    message: str,
    evidence: Sequence[Location] = (),
    rule: str | None = None,
) -> Finding:
    return Finding(
        id=finding_id(CHECK, subject),
        check=CHECK,
        severity=severity,
        releases=(release,),
        prs=(),
        term=None,
        suggestion=None,
        message=f"{message} {_CAUSE}",
        checked_against=release,
        evidence=tuple(evidence),
        rule=rule,
    )
