"""A diff as plain text, or as Markdown for an upgrade plan."""

from collections.abc import Iterator
from dataclasses import dataclass

from kb.kinds import timeline_kinds
from kb.model.notes import Note
from kb.query.diff import Diff
from kb.render.markdown import escaped, pull_link

_UNMENTIONED = " (no note mentions this)"


@dataclass(frozen=True)
class _Item:
    text: str
    prs: tuple[int, ...] = ()


def as_text(diff: Diff) -> str:
    lines = [_title(diff)]
    for heading, items in _sections(diff):
        lines += ["", heading]
        lines += [" ".join([f"  - {item.text}", *(f"#{pr}" for pr in item.prs)]) for item in items]
    return "\n".join(lines)


def as_markdown(diff: Diff) -> str:
    lines = [f"# {_title(diff)}"]
    for heading, items in _sections(diff):
        lines += ["", f"## {heading}", ""]
        lines += [" ".join(["-", escaped(item.text), *map(pull_link, item.prs)]) for item in items]
    return "\n".join(lines)


def _title(diff: Diff) -> str:
    return f"From {diff.from_release} to {diff.to_release}: {len(diff.notes)} new notes"


def _sections(diff: Diff) -> Iterator[tuple[str, list[_Item]]]:
    calm = [note for note in diff.notes if not note.action_required]
    sections = {
        "Action required": [_note(note) for note in diff.notes if note.action_required],
        "Security": [_note(note) for note in calm if note.cves],
        f"Fixes that {diff.to_release} lacks": list(map(_note, diff.missing)),
        f"Fixes that {diff.to_release} may lack": list(map(_note, diff.undecided)),
        "Rules": [
            _Item(f"`{r.rule}`: {r.before} → {r.after}{'' if r.mentioned else _UNMENTIONED}")
            for r in diff.rules
        ],
        **{kind.title: _declarations(diff, kind.name) for kind in timeline_kinds()},
        "Other new notes": [_note(note) for note in calm if not note.cves],
        "Unchecked": list(map(_Item, diff.unchecked)),
    }
    return ((f"{name} ({len(items)})", items) for name, items in sections.items() if items)


def _note(note: Note) -> _Item:
    return _Item(f"{note.release}: {' '.join(note.text.split())}", note.prs)


def _declarations(diff: Diff, kind: str) -> list[_Item]:
    return [
        _Item(
            f"`{change.name}`{f' ({change.component})' if change.component else ''} {change.change}"
            f"{f': {change.details}' if change.details else ''}"
            f"{'' if change.mentioned else _UNMENTIONED}"
        )
        for change in diff.declarations
        if change.kind == kind
    ]
