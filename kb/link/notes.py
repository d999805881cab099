"""One note, many appearances: join the entries that say the same thing about the same change."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from ingest.cache import digest
from ingest.notes.records import Entry, Form, NotesFile
from ingest.releases import in_order, minor_name, order
from kb.link.copies import match_copies
from kb.link.wording import repeats, similarity, words
from kb.model.notes import Note

_OPENING_WORDS = 6
_OPENING_LENGTH = 80
_REWORDED = 70
_CANDIDATES = 20
"""How many notes of one PR an entry is compared with, which keeps the work linear."""
_AUTHORITY = {Form.CHANGELOG: 2, Form.RELNOTES: 1}
"""Of the files that have a release, whose wording is the note's."""


@dataclass(eq=False)
class _Thread:
    """The appearances of one note so far."""

    id: str
    entries: list[Entry] = field(default_factory=list)

    def likeness(self, entry: Entry) -> float:
        return similarity(entry.text, self.entries[-1].text)


class _Threads:
    """The notes of one minor, or of one distribution. Feed it the oldest entries first.

    A note is named after its first appearance, so later ones never change its id.
    """

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._by_id: dict[str, _Thread] = {}
        self._by_pr: dict[int, list[_Thread]] = defaultdict(list)
        self._by_opening: dict[str, _Thread] = {}

    def __iter__(self) -> Iterator[_Thread]:
        return iter(self._by_id.values())

    def add_listing(self, entries: Sequence[Entry]) -> None:
        """Add what one file lists for one release.

        The best matches choose first: of two notes that a PR has here, the one that repeats an
        earlier wording continues that note.
        """
        counts = Counter(pr for entry in entries for pr in entry.prs)
        taken: set[_Thread] = set()
        for entry in sorted(entries, key=lambda entry: self._precedence(entry, counts)):
            earlier = self._same_pr(entry, taken) if entry.prs else self._same_text(entry, taken)
            thread = earlier or self._start(entry)
            thread.entries.append(entry)
            taken.add(thread)
            self._by_opening[_opening(entry)] = thread
            for pr in entry.prs:
                if thread not in self._by_pr[pr] and len(self._by_pr[pr]) < _CANDIDATES:
                    self._by_pr[pr].append(thread)

    def _precedence(self, entry: Entry, counts: Counter[int]) -> tuple[float, bool]:
        if all(counts[pr] == 1 for pr in entry.prs):
            return 0, False
        return -max((t.likeness(entry) for t in self._candidates(entry)), default=0), entry.prose

    def _candidates(self, entry: Entry) -> Iterable[_Thread]:
        return dict.fromkeys(t for pr in entry.prs[:_CANDIDATES] for t in self._by_pr[pr])

    def _same_pr(self, entry: Entry, taken: set[_Thread]) -> _Thread | None:
        """A PR's note goes on however it is reworded; a second note in one listing is another."""
        open_ = [
            thread
            for thread in self._candidates(entry)
            if thread not in taken or repeats(entry.text, thread.entries[-1].text)
        ]
        if len(open_) > 1:
            return max(open_, key=lambda thread: thread.likeness(entry))
        return open_[0] if open_ else None

    def _same_text(self, entry: Entry, taken: set[_Thread]) -> _Thread | None:
        """Editors of the final notes drop some citations, and keep most of the words."""
        thread = self._by_opening.get(_opening(entry))
        if thread and thread in taken:
            return thread if entry.text == thread.entries[-1].text else None
        return thread if thread and thread.likeness(entry) >= _REWORDED else None

    def _start(self, entry: Entry) -> _Thread:
        for name in _names(entry):
            if (id_ := f"{self._prefix}-{name}") not in self._by_id:
                break
        return self._by_id.setdefault(id_, _Thread(id_))


def merge_notes(files: Sequence[NotesFile]) -> tuple[Note, ...]:
    """The notes of these files. Every entry is an appearance of exactly one of them."""
    files = sorted(files, key=lambda file: (-_AUTHORITY.get(file.form, 0), file.path))
    upstream: dict[str, list[Entry]] = defaultdict(list)
    for entry in (entry for file in files for entry in file.entries):
        if release := entry.kubernetes_release:
            upstream[release].append(entry)
    threads = _thread(entry for release in in_order(upstream) for entry in upstream[release])
    originals = [tuple(thread.entries) for thread in threads]
    unmatched = []
    for copy, index in match_copies(files, originals):
        if index is None:
            unmatched.append(copy)
        else:
            threads[index].entries.append(copy)
    return tuple(_note(thread) for thread in threads + _thread(unmatched))


def _thread(entries: Iterable[Entry]) -> list[_Thread]:
    by_prefix: dict[str, _Threads] = {}
    for _, group in groupby(entries, lambda entry: (entry.release, entry.source.path)):
        listing = list(group)
        prefix = _prefix(listing[0])
        by_prefix.setdefault(prefix, _Threads(prefix)).add_listing(listing)
    return [thread for threads in by_prefix.values() for thread in threads]


def _names(entry: Entry) -> Iterator[str]:
    """What a new note could be called, from the name that survives most edits to the least."""
    if entry.prs:
        yield str(entry.prs[0])
    start = f"{entry.prs[0]}-" if entry.prs else "t"
    yield start + digest(" ".join(words(entry.text)[:_OPENING_WORDS]))[:8]
    yield start + digest(entry.text, str(entry.prs))[:12]


def _opening(entry: Entry) -> str:
    return entry.text[:_OPENING_LENGTH].lower()


def _prefix(entry: Entry) -> str:
    if entry.distribution:
        return f"d{digest(entry.distribution)[:6]}"
    return minor_name(entry.release) if entry.release else "loose"


def _note(thread: _Thread) -> Note:
    """A thread's entries are in order: oldest release first, and copies last."""
    upstream = [entry for entry in thread.entries if entry.kubernetes_release]
    releases = tuple({entry.release: None for entry in upstream if entry.release})
    lead = _lead(upstream, releases) if upstream else thread.entries[0]
    note = Note(
        id=thread.id,
        release=lead.release,
        prs=lead.prs,
        text=lead.text,
        section=lead.section,
        authors=lead.authors,
        sigs=lead.sigs,
        kinds=lead.kinds,
        action_required=lead.action_required,
        cves=lead.cves,
        source=lead.source,
        releases=releases,
        appearances=tuple(thread.entries),
    )
    for entry in upstream:
        note = _completed(note, entry)
    return note


def _lead(entries: Sequence[Entry], releases: Sequence[str]) -> Entry:
    """The appearance that most people read: the first final release's, else the newest."""
    release = next((r for r in releases if not order(r).is_prerelease), releases[-1])
    return next(entry for entry in entries if entry.release == release)


def _completed(note: Note, entry: Entry) -> Note:
    """Edited final notes often drop labels and citations that the generated ones had."""
    if entry.source is note.source:
        return note
    urgent = entry.action_required and entry.release == note.release
    return replace(
        note,
        prs=tuple(dict.fromkeys(note.prs + entry.prs)),
        authors=note.authors or entry.authors,
        sigs=note.sigs or entry.sigs,
        kinds=note.kinds or entry.kinds,
        action_required=note.action_required or urgent,
        cves=tuple(dict.fromkeys(note.cves + entry.cves)),
    )
