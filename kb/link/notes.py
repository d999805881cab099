"""One note, many appearances: join the entries that say the same thing about the same change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ingest.cache import digest
from ingest.notes.records import Entry, Form, NotesFile
from ingest.releases import in_order, minor_name, order
from kb.link.copies import match_copies
from kb.link.wording import SAME_WORDING, similarity, words
from kb.model.notes import Note

_OPENING_WORDS = 6
_CANDIDATES = 20
"""How many notes of one PR an entry is compared with, which keeps the work linear."""
_AUTHORITY = {Form.CHANGELOG: 2, Form.RELNOTES: 1}


@dataclass(eq=False)
class _Thread:
    """The appearances of one note so far."""

    id: str
    entries: list[Entry] = field(default_factory=list)


class _Threads:
    """The notes of one minor, or of one distribution. Feed it the oldest entries first.

    A note is named after its first appearance, so later ones never change its id.
    """

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._by_id: dict[str, _Thread] = {}
        self._by_pr: dict[int, list[_Thread]] = defaultdict(list)
        self._by_text: dict[str, _Thread] = {}

    def __iter__(self) -> Iterator[_Thread]:
        return iter(self._by_id.values())

    def add_listing(self, entries: Sequence[Entry]) -> None:
        """Add what one file lists for one release.

        The best matches choose first: of two notes that a PR has here, the one that repeats an
        earlier wording continues that note.
        """
        taken: set[_Thread] = set()
        for entry in sorted(entries, key=self._precedence):
            thread = self._continued(entry, taken) or self._start(entry)
            thread.entries.append(entry)
            taken.add(thread)
            self._by_text.setdefault(entry.text, thread)
            for pr in entry.prs:
                if thread not in self._by_pr[pr] and len(self._by_pr[pr]) < _CANDIDATES:
                    self._by_pr[pr].append(thread)

    def _precedence(self, entry: Entry) -> tuple[float, bool]:
        return -max((score for score, _ in self._scored(entry)), default=0), entry.prose

    def _scored(self, entry: Entry) -> list[tuple[float, _Thread]]:
        threads = dict.fromkeys(t for pr in entry.prs[:_CANDIDATES] for t in self._by_pr[pr])
        return [(similarity(entry.text, thread.entries[-1].text), thread) for thread in threads]

    def _continued(self, entry: Entry, taken: set[_Thread]) -> _Thread | None:
        if not entry.prs:
            return self._by_text.get(entry.text)
        scored = [
            (score, thread)
            for score, thread in self._scored(entry)
            if score >= SAME_WORDING or thread not in taken
        ]
        return max(scored, key=lambda pair: pair[0])[1] if scored else None

    def _start(self, entry: Entry) -> _Thread:
        opening = digest(*words(entry.text)[:_OPENING_WORDS])[:8]
        names = [f"{entry.prs[0]}", f"{entry.prs[0]}-{opening}"] if entry.prs else [f"t{opening}"]
        names.append(f"{names[0]}-{digest(entry.text, *map(str, entry.prs))[:12]}")
        ids = [f"{self._prefix}-{name}" for name in names]
        free = next((id_ for id_ in ids if id_ not in self._by_id), ids[-1])
        return self._by_id.setdefault(free, _Thread(free))


def merge_notes(files: Sequence[NotesFile]) -> tuple[Note, ...]:
    """The notes of these files. Every entry is an appearance of exactly one of them."""
    authority = {file.path: _AUTHORITY.get(file.form, 0) for file in files}
    files = sorted(files, key=lambda file: (-authority[file.path], file.path))
    upstream = [entry for file in files for entry in file.entries if entry.kubernetes_release]
    upstream.sort(key=lambda entry: order(entry.release or ""))
    threads = _thread(upstream)
    originals = [tuple(thread.entries) for thread in threads]
    unmatched = []
    for copy, index in match_copies(files, originals):
        if index is None:
            unmatched.append(copy)
        else:
            threads[index].entries.append(copy)
    return tuple(_note(thread, authority) for thread in threads + _thread(unmatched))


def _thread(entries: Iterable[Entry]) -> list[_Thread]:
    families: dict[str, _Threads] = {}
    for _, group in groupby(entries, lambda entry: (entry.release, entry.source.path)):
        listing = list(group)
        prefix = _prefix(listing[0])
        families.setdefault(prefix, _Threads(prefix)).add_listing(listing)
    return [thread for family in families.values() for thread in family]


def _prefix(entry: Entry) -> str:
    if entry.distribution:
        return f"d{digest(entry.distribution)[:6]}"
    return minor_name(entry.release) if entry.release else "loose"


def _note(thread: _Thread, authority: dict[str, int]) -> Note:
    entries = thread.entries
    lead = max(entries, key=lambda entry: _readership(entry, authority))
    own = [lead, *(entry for entry in entries if entry.kubernetes_release)]
    return Note(
        id=thread.id,
        release=lead.release,
        prs=tuple(dict.fromkeys(pr for entry in own for pr in entry.prs)),
        text=lead.text,
        section=lead.section,
        # Edited final notes often drop the labels that the generated ones had.
        authors=next((entry.authors for entry in own if entry.authors), ()),
        sigs=next((entry.sigs for entry in own if entry.sigs), ()),
        kinds=next((entry.kinds for entry in own if entry.kinds), ()),
        action_required=any(
            entry.action_required for entry in own if entry.release == lead.release
        ),
        cves=tuple(dict.fromkeys(cve for entry in own for cve in entry.cves)),
        source=lead.source,
        releases=in_order(filter(None, (entry.kubernetes_release for entry in entries))),
        appearances=tuple(entries),
    )


def _readership(entry: Entry, authority: dict[str, int]) -> tuple[object, ...]:
    """Most people read the final release's changelog."""
    if not entry.kubernetes_release:
        return (False,)
    version = order(entry.kubernetes_release)
    return True, not version.is_prerelease, version, authority[entry.source.path]
