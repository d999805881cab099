"""Find the upstream note that a distributor's entry or a loose fragment was copied from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ingest.notes.records import Entry, NotesFile
from ingest.releases import minor_name
from kb.link.wording import similarity, words

Phrase = tuple[str, ...]

_PHRASE_WORDS = 4
_FEWEST_PHRASES = 2
_SHARED = 0.7
"""The share of a copy's phrases that its original has."""
_RELATED = 60
_COMMON = 50
"""A phrase is followed into this many notes at most, which keeps the work linear."""


def match_copies(
    files: Sequence[NotesFile], originals: Sequence[Sequence[Entry]]
) -> Iterator[tuple[Entry, int | None]]:
    """Every entry that is in no Kubernetes release, with the index of its original, if any.

    A cited entry is matched by its PR and never by its words: backports share their words.
    """
    copies = [
        (entry, file.distribution.minor if file.distribution else None)
        for file in files
        for entry in file.entries
        if not entry.kubernetes_release
    ]
    if not copies:
        return
    by_pr: dict[int, list[int]] = defaultdict(list)
    for index, entries in enumerate(originals):
        for pr in {pr for entry in entries for pr in entry.prs}:
            by_pr[pr].append(index)
    uncited = (entry for entry, _ in copies if not entry.prs and not entry.component)
    by_phrase = _index(uncited, originals)
    for entry, minor in copies:
        if entry.component:
            candidates = []
        elif entry.prs:
            cited = [index for pr in entry.prs for index in by_pr[pr]][:_COMMON]
            candidates = [index for index in cited if _is_same_pr(entry, originals[index])]
        else:
            candidates = _containing(entry, by_phrase)
        yield entry, max(candidates, key=lambda i: _fit(entry, minor, originals[i]), default=None)


def _is_same_pr(copy: Entry, original: Sequence[Entry]) -> bool:
    """A distributor's bare number may be that of its own PR. Then author and words differ."""
    if copy.linked or not copy.distribution:
        return True
    return any(
        set(copy.authors) & set(entry.authors) or similarity(copy.text, entry.text) >= _RELATED
        for entry in original[-_COMMON:]
    )


def _phrases(text: str) -> set[Phrase]:
    sequence = words(text)
    return set(zip(*(sequence[start:] for start in range(_PHRASE_WORDS)), strict=False))


def _index(
    copies: Iterable[Entry], originals: Sequence[Sequence[Entry]]
) -> dict[Phrase, list[int]]:
    """For each phrase of the copies, the originals that have it."""
    index: dict[Phrase, list[int]] = {p: [] for copy in copies for p in _phrases(copy.text)}
    for number, entries in enumerate(originals if index else ()):
        wordings = {entry.text for entry in entries}
        for phrase in {p for text in wordings for p in _phrases(text) if p in index}:
            index[phrase].append(number)
    return index


def _containing(copy: Entry, index: dict[Phrase, list[int]]) -> list[int]:
    phrases = _phrases(copy.text)
    shared = Counter(number for phrase in phrases for number in index[phrase][-_COMMON:])
    needed = max(_FEWEST_PHRASES, _SHARED * len(phrases))
    return sorted(number for number, count in shared.items() if count >= needed)[-_COMMON:]


def _fit(copy: Entry, minor: str | None, original: Sequence[Entry]) -> tuple[bool, float]:
    in_minor = minor_name(original[0].release or "") == minor
    return in_minor, max(similarity(copy.text, entry.text) for entry in original[-_COMMON:])
