"""Excerpts of code, highlighted line by line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.go import GoLexer
from pygments.lexers.special import TextLexer

from kb.model.locations import Location
from kb.query.base import KnowledgeBase
from kb.render.site.markup import with_term_marked

_GO, _TEXT = GoLexer(stripnl=False), TextLexer(stripnl=False)
# gofmt pads the columns of a table, which would wrap each of its lines.
_ALIGNMENT = re.compile(r"(?<=\S) {3,}")
_FORMATTER = HtmlFormatter(nowrap=True)


@dataclass(frozen=True)
class CodeLine:
    number: int
    html: Markup
    cited: bool
    """It is the place itself, and not its surroundings."""


@dataclass(frozen=True)
class Listing:
    location: Location
    lines: tuple[CodeLine, ...]
    """Empty where the knowledge base keeps no excerpt."""


def listings(
    base: KnowledgeBase, places: Iterable[Location], term: str | None = None
) -> list[Listing]:
    """The code at each place, with `term` marked where it stands."""
    distinct = {place.key: place for place in places}
    return [Listing(place, _lines(base, place, term)) for place in distinct.values()]


def _lines(base: KnowledgeBase, place: Location, term: str | None) -> tuple[CodeLine, ...]:
    excerpt = base.excerpt(place)
    if excerpt is None:
        return ()
    cited = range(place.line, (place.end_line or place.line) + 1)
    html = dict(
        enumerate(_highlighted(excerpt.text, place.path.endswith(".go")), excerpt.first_line)
    )
    marked = {n: with_term_marked(line, term) for n, line in html.items() if n >= place.line}
    # A declaration is cited by its name, and the value that proves a finding may follow it.
    proving = [n for n, line in marked.items() if "<mark>" in line][:1]
    shown = {*cited, *proving}
    return tuple(
        CodeLine(n, marked.get(n, line) if n in shown else line, n in shown)
        for n, line in html.items()
    )


@lru_cache(maxsize=256)
def _highlighted(text: str, is_go: bool) -> tuple[Markup, ...]:
    html = highlight(_ALIGNMENT.sub("  ", text), _GO if is_go else _TEXT, _FORMATTER)
    return tuple(map(Markup, html.removesuffix("\n").split("\n")))
