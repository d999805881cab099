"""Citations: which PRs a note is attributed to, and which it merely mentions.

A citation is a run of PRs and authors with only punctuation between them. Reading runs, not
whole shapes, copes with the many ways in which people have mistyped the brackets.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from ingest.notes.records import Mislink
from ingest.notes.vocabulary import sig_names

# https://github.com/kubernetes/kubernetes/pull/110258, https://issue.k8s.io/53356
_ADDRESS = r"""
    https?://(?: (?:www\.)?github\.com/(?:kubernetes|GoogleCloudPlatform)/kubernetes/
               | (?=(?:prs?|issues?)\.k8s\.io/) )
    (?P<kind>pull|prs?|issues?)(?:\.k8s\.io)?/(?P<target>[0-9]{1,7})\b
"""
_TARGET = re.compile(_ADDRESS, re.VERBOSE)
_PROFILE = re.compile(r"https?://github\.com/([\w-]+)/?")
_MISTYPED_HOST = re.compile(r"https?://[\w.-]+/kubernetes/kubernetes/pull/[0-9]+")

# [#110258](address), [@robscott](address), an address, #110258, @robscott
_TOKEN = re.compile(
    rf"""
    (?=[\[h\#@k])
    (?: \[\ ?(?P<label>[\#@]?[\w-]{{1,40}}(?:\[bot\])?)\ ?\]\(\ ?(?P<url>[^()\s]{{1,300}})\)
      | {_ADDRESS}
      | (?<![\w/&\#\[])(?<!\]\()(?:kubernetes/kubernetes)?\#(?P<number>[0-9]{{1,7}})\b
      | \[@(?P<unlinked>[\w-]{{1,40}})\](?:\(\S{{0,100}})?
      | (?<![\w/\[])@(?P<author>[\w-]{{1,40}}(?:\[bot\])?) )
    """,
    re.VERBOSE,
)
_BETWEEN = re.compile(r"(?:[\s,;&]|\b(?:and|both|by|in)\b){0,12}")
_BEFORE_AUTHOR = re.compile(r"[\s,()]{0,6}")

# `) [SIG Apps and Network]`, `) Courtesy of SIG Node`, or `, [@rob...` where a fragment is cut
_TAIL = re.compile(
    r"""
    (?P<close> [\ ,\]]{0,4}\) | ,(?=\ \[SIG) | ,?\ ?\[?@[^\n]{0,80}$ | (?=\.\.\.|…) )?
    (?: \s{0,8}\\?\[SIG\ (?P<sigs>[^\]\n\\]{1,400})\\?\]\)?
      | \s{0,8}Courtesy\ of\ (?P<courtesy>SIG\ [^\n]{1,400}) )?
    """,
    re.VERBOSE | re.MULTILINE,
)
_LINE_END = re.compile(r"[ .:*…]{0,6}(?:$|\(\[)", re.MULTILINE)


class _NumberRole(Enum):
    LINKED_PR = auto()
    BARE_NUMBER = auto()
    ISSUE = auto()
    AUTHOR = auto()


@dataclass(frozen=True, slots=True)
class _Token:
    kind: _NumberRole
    value: str
    start: int
    end: int
    mislink: Mislink | None = None


@dataclass(frozen=True, slots=True)
class _Citation:
    prs: tuple[int, ...]
    authors: tuple[str, ...]
    sigs: tuple[str, ...]
    linked: bool
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class CitedText:
    """A note's text, taken apart."""

    text: str
    """Without its citations, and with every line where it was."""
    prs: tuple[int, ...] = ()
    authors: tuple[str, ...] = ()
    sigs: tuple[str, ...] = ()
    mentions: tuple[int, ...] = ()
    mislinks: tuple[Mislink, ...] = ()
    linked: bool = False
    spans: tuple[tuple[int, int], ...] = ()
    """Where each citation started and ended in the text that was read."""

    @property
    def certain(self) -> bool:
        """The citation has an author or a link: a bare `(#123)` may be any project's number."""
        return self.linked or bool(self.authors)


@lru_cache(maxsize=256)
def read_citations(text: str, *, needs_author: bool = False) -> CitedText:
    """Separate a note from its attribution.

    >>> cited = read_citations("Reverted #101. (#102, @ann) [SIG Apps and Node]")
    >>> cited.text, cited.prs, cited.mentions, cited.authors, cited.sigs
    ('Reverted #101.', (102,), (101,), ('ann',), ('Apps', 'Node'))
    """
    tokens = list(_tokens(text))
    runs = [run for group in _groups(text, tokens) if (run := _citation(text, group))]
    runs = _attribution([run for run in runs if run.authors or not needs_author])
    prs = dict.fromkeys(pr for run in runs for pr in run.prs)
    numbers = (int(token.value) for token in tokens if token.kind is not _NumberRole.AUTHOR)
    return CitedText(
        text=_without(text, runs),
        prs=tuple(prs),
        authors=tuple(dict.fromkeys(author for run in runs for author in run.authors)),
        sigs=tuple(dict.fromkeys(sig for run in runs for sig in run.sigs)),
        # "Option #2" is no PR.
        mentions=tuple(dict.fromkeys(n for n in numbers if n not in prs and n >= 100)),
        mislinks=tuple(token.mislink for token in tokens if token.mislink),
        linked=any(run.linked for run in runs),
        spans=tuple((run.start, run.end) for run in runs),
    )


def _tokens(text: str) -> Iterator[_Token]:
    for match in _TOKEN.finditer(text):
        if match["label"]:
            yield from _link(match)
        elif author := match["author"] or match["unlinked"]:
            yield _Token(_NumberRole.AUTHOR, author, *match.span())
        elif match["number"]:
            yield _Token(_NumberRole.BARE_NUMBER, match["number"], *match.span())
        else:
            yield _Token(_kind_of(match), match["target"], *match.span())


def _link(match: re.Match[str]) -> Iterator[_Token]:
    label, url = match["label"].removeprefix("#"), match["url"]
    number = f"#{label}" if label.isdecimal() and len(label) < 8 else None
    if label.startswith("@"):
        yield _Token(_NumberRole.AUTHOR, label[1:], *match.span(), _wrong_profile(label, url))
    elif address := _TARGET.match(url):
        target = f"#{address['target']}"
        mislink = Mislink(number, target, url) if number and number != target else None
        yield _Token(_kind_of(address), address["target"], *match.span(), mislink)
    elif number and (_PROFILE.fullmatch(url) or _MISTYPED_HOST.fullmatch(url)):
        yield _Token(_NumberRole.LINKED_PR, label, *match.span(), Mislink(number, None, url))
    elif url.lower() == f"https://github.com/{label.lower()}":
        yield _Token(_NumberRole.AUTHOR, label, *match.span())


def _wrong_profile(author: str, url: str) -> Mislink | None:
    profile = _PROFILE.fullmatch(url)
    if not profile or author.endswith("[bot]") or profile[1].lower() == author[1:].lower():
        return None
    return Mislink(author, f"@{profile[1]}", url)


def _kind_of(address: re.Match[str]) -> _NumberRole:
    return _NumberRole.ISSUE if address["kind"].startswith("issue") else _NumberRole.LINKED_PR


def _groups(text: str, tokens: list[_Token]) -> Iterator[list[_Token]]:
    group: list[_Token] = []
    for token in tokens:
        if group and not _adjacent(text, group[-1], token):
            yield group
            group = []
        group.append(token)
    if group:
        yield group


def _adjacent(text: str, first: _Token, second: _Token) -> bool:
    gap = (text, first.end, second.start)
    return bool(
        _BETWEEN.fullmatch(*gap)
        or (second.kind is _NumberRole.AUTHOR and _BEFORE_AUTHOR.fullmatch(*gap))
    )


def _citation(text: str, group: list[_Token]) -> _Citation | None:
    """A run cites when it has two of three marks: brackets, an author, the end of a line."""
    prs = tuple(
        int(t.value) for t in group if t.kind in (_NumberRole.LINKED_PR, _NumberRole.BARE_NUMBER)
    )
    authors = tuple(token.value for token in group if token.kind is _NumberRole.AUTHOR)
    before = text[max(0, group[0].start - 4) : group[0].start]
    opening = before.rstrip(" ")
    if not prs or opening.endswith(("](", "`(")):
        return None
    tail = _TAIL.match(text, group[-1].end)
    assert tail
    opened = opening.endswith("(")
    bracketed = opened and (tail["close"] is not None or bool(authors))
    if bracketed + bool(authors) + bool(_LINE_END.match(text, tail.end())) < 2:
        return None
    return _Citation(
        prs,
        authors,
        sig_names(tail["sigs"] or tail["courtesy"] or ""),
        linked=any(token.kind is _NumberRole.LINKED_PR for token in group),
        start=group[0].start - (len(before) - len(opening) + 1 if opened else 0),
        end=tail.end(),
    )


def _attribution(runs: list[_Citation]) -> list[_Citation]:
    """The fullest citations win: the release tools add theirs after whatever the author wrote."""
    fullest = max(map(_fullness, runs), default=None)
    return [run for run in runs if _fullness(run) == fullest]


def _fullness(run: _Citation) -> tuple[bool, bool, bool]:
    return bool(run.authors), run.linked, bool(run.sigs)


def _without(text: str, runs: list[_Citation]) -> str:
    parts, position = [], 0
    for run in runs:
        parts += [
            text[position : run.start].rstrip(" "),
            "\n" * text.count("\n", run.start, run.end),
        ]
        position = run.end
    rest = text[position:]
    if runs and not rest.strip(". …\n") and "".join(parts).rstrip().endswith("."):
        rest = ""
    return "".join([*parts, rest]).rstrip()
