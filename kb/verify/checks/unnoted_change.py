"""Something that users rely on was removed or given another default, and no note says so.

An upgrade then breaks with no warning: `kubectl run` lost `--force` when a shared call was dropped.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ingest.git.trees import Trees
from ingest.releases import in_order, minor, order
from kb.evidence.change import previous_release
from kb.evidence.timelines import declaration_spans, has_timeline
from kb.kinds import all_kinds
from kb.kinds.shared.knowledge import COMPONENTS
from kb.kinds.shared.lookup import program_name
from kb.model.declarations import DeclarationSpan
from kb.model.findings import Finding, Severity, finding_id
from kb.model.subjects import Subject
from kb.model.value import a_few
from kb.verify.facts import Facts
from kb.verify.loose_mentions import LooseMentions

CHECK = "unnoted-change"

_Alteration = tuple[DeclarationSpan, DeclarationSpan | None]
"""A subject's state before a release, and after it unless it is gone."""


def check(facts: Facts) -> Iterator[Finding]:
    listed = {heading.release for file in facts.files for heading in file.headings}
    finals = [r for r in in_order(facts.scope & listed) if not order(r).is_prerelease]
    # A tree is audited for the first release that it answers for.
    first_release = {t.release: r for r in reversed(finals) if (t := facts.trees.for_release(r))}
    not_audited = []
    for tree, release in first_release.items():
        if earlier := _start_of_audit(release, facts.trees, listed):
            yield from _audit(earlier, release, tree, facts)
        else:
            not_audited.append(release)
    if not_audited:
        facts.runtime.reporter.warn(
            f"{CHECK} is unchecked for {', '.join(in_order(not_audited))}: it needs the code of "
            "the release before, and the notes from there on."
        )


def _start_of_audit(release: str, trees: Trees, listed: set[str]) -> str | None:
    """The release before, or else the latest earlier one of which kb has both code and notes."""
    read = [tree.release for tree in trees if order(tree.release) < order(release)]
    earlier = previous_release(release, read)
    if earlier and _notes_reach(earlier, release, listed):
        return earlier
    return max(listed.intersection(read), key=order, default=None)


def _notes_reach(earlier: str, release: str, listed: set[str]) -> bool:
    """The notes go back to the earlier tree, or to the release that follows it."""
    version, before = order(release), order(earlier)
    if version.micro:
        follows = minor(earlier) == minor(release) and before.micro == version.micro - 1
    else:
        follows = before.minor == version.minor - 1
    return follows or earlier in listed


def _audit(earlier: str, release: str, tree: str, facts: Facts) -> Iterator[Finding]:
    spans = list(_spans(earlier, tree, facts))
    mentions = LooseMentions(facts.all_notes, earlier, tree, spans)
    unnoted = defaultdict(list)
    for old, new in alterations(spans, earlier, tree):
        # What leaves a mirror has mostly moved to another module, unless a program lost it.
        is_seen_whole = not facts.trees.mirror or program_name(old.component) in COMPONENTS
        if is_seen_whole and not mentions.announce(old, new):
            unnoted[old.kind, old.name, new and new.state["default"]].append((old, new))
    for of_one_name in unnoted.values():
        yield _finding(of_one_name, earlier, release, tree)


def _spans(earlier: str, tree: str, facts: Facts) -> Sequence[DeclarationSpan]:
    if facts.trees_in_scope.get(earlier):
        return facts.declarations
    return declaration_spans(
        Trees(facts.trees.repository, filter(None, map(facts.trees.get, (earlier, tree)))),
        facts.runtime,
    )


def alterations(spans: Sequence[DeclarationSpan], earlier: str, tree: str) -> Iterator[_Alteration]:
    """What was removed or given another default, but not what went with the thing that held it."""
    start, end = order(earlier), order(tree)
    ended = [span for span in spans if start <= order(span.last) < end and has_timeline(span)]
    now = {span.subject: span for span in spans if span.covers(tree)}
    gone = {span.subject for span in ended if span.covers(earlier)} - now.keys()
    gone_names = {subject.name for subject in gone} - {subject.name for subject in now}
    for old in ended:
        new = now.get(old.subject)
        went_with_its_holder = old.component in gone_names or _above(old.subject) in gone
        if old.covers(earlier) and all_kinds()[old.kind].is_relied_on(old.component, old.state):
            defaults = {span.state.get("default") for span in (old, new) if span}
            if (new is None and not went_with_its_holder) or len(defaults - {None}) > 1:
                yield old, new


def _above(subject: Subject) -> Subject:
    """The command above a subcommand, or the key above a config key."""
    joint = " " if " " in subject.name else "."
    return replace(subject, name=subject.name.rpartition(joint)[0])


def _finding(altered: Sequence[_Alteration], earlier: str, release: str, tree: str) -> Finding:
    old, new = altered[0]
    owners = a_few({span.component for span, _ in altered if span.component})
    subject = f"{all_kinds()[old.kind].noun} `{old.name}`" + (f" of {owners}" if owners else "")
    if new:
        was, now = (span.state["default"] or '""' for span in (old, new))
        fact = f"defaults to {was} at {earlier} and to {now} at {tree}"
        proposed_note = f"Changed the default of the {subject} from `{was}` to `{now}`."
    else:
        fact, proposed_note = f"is in {earlier} and not in {tree}", f"Removed the {subject}."
    return Finding(
        id=finding_id(CHECK, release, old.kind, old.name, new.state["default"] if new else "gone"),
        check=CHECK,
        severity=Severity.WARNING,
        releases=(release,),
        prs=(),
        term=old.name,
        suggestion=proposed_note,
        message=f"The {subject} {fact}, and no note that kb read in between names it.",
        checked_against=tree,
        evidence=((new or old).location,),
    )
