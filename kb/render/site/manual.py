"""The manual: the pages of `docs/`, as they are."""

import re
from collections.abc import Iterator
from importlib import resources

from markupsafe import escape

from kb.model.value import shorten
from kb.render.site.index import SearchEntry
from kb.render.site.markup import plain, rendered
from kb.render.site.site import Site

_PICTURES = (".png", ".svg")
_SUMMARY_WIDTH = 240
_TABLE_ROW = re.compile(r"^\|.*", re.MULTILINE)
_CODE_SPAN = re.compile(r"`[^`]*`")


def write_manual(site: Site) -> Iterator[SearchEntry]:
    for file in sorted(resources.files("kb_manual").iterdir(), key=lambda file: file.name):
        if file.name.endswith(_PICTURES):
            site.write(f"manual/{file.name}", file.read_bytes())
        elif file.name.endswith(".md"):
            text = file.read_text(encoding="utf-8")
            site.markdown(f"manual/{file.name}", _with_plain_bars(text), "manual: true")
            yield _entry(file.name.removesuffix(".md"), text)


def _with_plain_bars(text: str) -> str:
    r"""GitHub needs `\|` for a bar in a table's code, where MkDocs would show the backslash.

    >>> print(_with_plain_bars(r"| `PR\|CVE` | a \| b |"))
    | `PR|CVE` | a \| b |
    """

    def in_row(row: re.Match[str]) -> str:
        return _CODE_SPAN.sub(lambda code: code[0].replace(r"\|", "|"), row[0])

    return _TABLE_ROW.sub(in_row, text)


def _entry(name: str, text: str) -> SearchEntry:
    heading, _, body = text.partition("\n")
    opening = plain(rendered(body.strip().partition("\n\n")[0]))
    headings = " ".join(line for line in body.split("\n") if line.startswith("#"))
    route = "manual/" if name == "index" else f"manual/{name}/"
    summary = str(escape(shorten(opening, _SUMMARY_WIDTH)))
    return SearchEntry(
        "manual", route, heading.lstrip("# ").replace("`", ""), summary, words=headings
    )
