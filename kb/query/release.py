"""One release: its notes, as it words them, and how they fared."""

from dataclasses import dataclass, field

from ingest.notes.records import Advisory, DependencyChange, Distribution
from kb.model.claims import Claim, Verdict
from kb.model.findings import Finding
from kb.model.notes import Note, Passage
from kb.model.releases import Coverage
from kb.model.rules import RuleResult
from kb.model.support import Support
from kb.model.value import Rows, Value
from kb.query import notes
from kb.query.timeline import Timeline
from kb.store import schema
from kb.store.reader import Store
from kb.verify.coverage import by_note, coverage, made_in, note_verdict
from kb.verify.support import SupportSources


@dataclass(frozen=True, slots=True, repr=False)
class Release(Value):
    name: str
    distribution: str | None
    kubernetes: str | None
    """The Kubernetes release that it is or, for a distribution, ships."""
    checked_against: str | None
    """The release whose tree its notes were checked against."""
    notes: Rows[Note]
    verdicts: dict[str, Verdict]
    """Each note's verdict, by its id."""
    claims: Rows[Claim]
    findings: Rows[Finding]
    coverage: Coverage
    rules: Rows[RuleResult]
    """The rules' verdicts at `checked_against`, without their cases."""
    advisories: Rows[Advisory]
    dependencies: Rows[DependencyChange]
    passages: Rows[Passage]
    support: dict[str, Support] = field(default_factory=dict)
    """The rungs that each note has reached, with their evidence, by the note's id."""

    def summary(self) -> str:
        return f"{self.coverage.summary()}; {len(self.findings)} findings"


def release(
    store: Store,
    timeline: Timeline,
    which: str | Distribution,
    findings: list[Finding],
    results: list[RuleResult],
    sources: SupportSources,
) -> Release:
    if isinstance(which, Distribution):
        name, distribution, kubernetes = which.release, which.name, which.kubernetes
    else:
        name, distribution, kubernetes = which, None, which
    key = f"{distribution}/{name}" if distribution else name
    info = timeline.releases.get(kubernetes or "")
    tree = info.checked_against if info else None
    originals = notes.listed_in(store, [key])
    listed = [notes.as_listed(note, [name]) for note in originals]
    listed.sort(key=lambda note: (note.source.path, note.source.line))
    claims = by_note(store.get(schema.CLAIM, (note.id for note in listed)))
    worded_as = {note.id: _copied_from(note, name) if distribution else name for note in originals}
    made = {note.id: made_in(worded_as[note.id], claims[note.id]) for note in listed}
    passages = store.sources([f"release:{key}"], "discusses", "passage")
    support = {note.id: sources.support(note, kubernetes, made[note.id]) for note in listed}
    return Release(
        name=name,
        distribution=distribution,
        kubernetes=kubernetes,
        checked_against=tree,
        notes=Rows(listed),
        verdicts={note: note_verdict(of_note) for note, of_note in made.items()},
        claims=Rows(claim for of_note in made.values() for claim in of_note),
        findings=Rows(
            f for f in findings if name in f.releases or (distribution and f.note in made)
        ),
        coverage=coverage(name, made.values(), support.values()),
        rules=Rows(result for result in results if result.release == tree),
        advisories=Rows(store.get(schema.ADVISORY, [name])),
        dependencies=Rows(store.get(schema.DEPENDENCY, [name])),
        passages=Rows(store.get(schema.PASSAGE, passages)),
        support=support,
    )


def _copied_from(note: Note, distribution_release: str) -> str:
    """The Kubernetes release whose wording of a note is nearest to a distribution's copy."""
    from kb.link.wording import similarity

    copy = notes.as_listed(note, [distribution_release]).text
    likeness = {r: similarity(copy, notes.as_listed(note, [r]).text) for r in note.releases}
    return max(likeness, key=lambda r: (likeness[r], r == note.release), default="")
