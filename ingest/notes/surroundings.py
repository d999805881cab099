"""What people save along with their notes: a title line, and the rest of the web page."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ingest.notes.blocks import TextLine
from ingest.notes.records import Entry

# Whole lines of GitHub's release and file pages that no note could be
_PAGE_LINE = re.compile(
    r"""
      Skip\ to\ (?:main\ )?content | Navigation\ Menu | Toggle\ navigation | Footer(?:\ navigation)?
    | Search\ or\ jump\ to.* | Search\ code,\ repositories.* | Sign\ (?:in|up) | Dismiss\ alert
    | You\ (?:signed\ (?:in|out)|switched\ accounts|must\ be\ signed\ in)\ .*
    | You\ can.t\ perform\ that\ action.* | Reload\ to\ refresh\ your\ session\.
    | (?:Uh\ oh!|There\ was\ an\ error\ while\ loading|Sorry,\ something\ went\ wrong).*
    | Choose\ a\ tag\ to\ compare | No\ results\ found | Nothing\ to\ show | View\ all\ tags
    | (?:@?\S+\ ){0,2}released\ this\b.{0,80}
    | \W{0,2}[\d,]+\ commits?\ to\ \S+\ since\ this\ .{1,9}
    | This\ (?:tag|commit)\ was\ (?:signed\ with|created\ on)\ .*
    | (?:GPG\ key\ ID|SSH\ Key\ \w+):.*
    | The\ key\ has\ expired\. | Learn\ about\ vigilant\ mode\.
    | See\ kubernetes-announce@.* | See\ (?:the\ )?CHANGELOG\S*\ for\ (?:more\ )?details\.
    | Additional\ binary\ downloads\ are\ linked\ .*
    | (?:Assets|Issues|Pull\ requests|Fork|Star)\ [\d.,]+[k+]{0,2}
    | Source\ code\ \((?:zip|tar\.gz)\)
    | .{0,2000}\ reacted\ with\ .{1,40}\ emoji | All\ reactions | \d+\ (?:people|person)\ reacted
    | (?:©|\(c\)|Copyright)\ .{0,8}\d{4}\b.{0,120} | Manage\ cookies | Do\ not\ share\ my\ .{1,30}
    """,
    re.VERBOSE,
)
_SENTENCE_END = re.compile(r"""\S\s+\S.*[.!?…]["'`*_)\]]*$""", re.DOTALL)
_CHANGE = re.compile(
    r"""
    `| (?<!\w)--\w
    | \b(?:add|bump|deprecat|disabl|drop|enabl|graduat|improv|promot|remov|renam|revert
          |updat|upgrad)
      (?:e|e?s|p?ed)?\ \S
    | ^(?:fix|chang)(?:e|ed)?\ \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ABOUT_THE_LIST = re.compile(
    r"\b(?:release notes|notes (?:for|of)|changelog|this release:)|^\W*what\b", re.IGNORECASE
)
_LIST_OF_CHANGES = re.compile(r"\W*\w+ed (?:features|flags|metrics|APIs|items)\W*", re.IGNORECASE)
_TITLE_WORDS = 12
_LABEL_WORDS = 4


def without_page_lines(lines: Sequence[TextLine]) -> list[TextLine]:
    return [line for line in lines if not _PAGE_LINE.fullmatch(line.text, line.marker)]


def without_surroundings(entries: Sequence[Entry], *, has_headings: bool) -> Iterator[Entry]:
    """Leave out each title line above a list.

    Text without Markdown headings may be a whole page. There, also leave out the menus, dates and
    tables before the first note of a release and after its last.
    """
    for _, group in groupby(entries, lambda entry: entry.release):
        own = list(group)
        listed = [index for index, entry in enumerate(own) if entry.prs or not entry.prose]
        for index, entry in enumerate(own):
            if entry.prs or entry.cves or not (entry.prose and listed):
                yield entry
                continue
            is_outside = not listed[0] < index < listed[-1]
            is_above_list = index < listed[0] or (index < listed[-1] and not own[index + 1].prose)
            # Under a heading of the editors' own, a short line is the name of a theme.
            is_theme = has_headings and bool(entry.section) and not entry.kinds
            if is_theme or not (
                (is_above_list and _is_title(entry.text))
                or (is_outside and not has_headings and not _says_something(entry.text))
            ):
                yield entry


def _is_title(text: str) -> bool:
    """Such as "Bug fixes:", but not "These flags are now ignored:", which the list completes."""
    if text.startswith("#"):
        return False  # A damaged heading, which a check reports.
    if len(text.split()) > _TITLE_WORDS or _CHANGE.search(text):
        return bool(_LIST_OF_CHANGES.fullmatch(text))
    return bool(_ABOUT_THE_LIST.search(text)) or not _says_something(text)


def _says_something(text: str) -> bool:
    is_long = any(len(line.split()) > _TITLE_WORDS for line in text.split("\n"))
    leads_in = text.rstrip("*_").endswith(":") and len(text.split()) > _LABEL_WORDS
    return is_long or leads_in or bool(_CHANGE.search(text) or _SENTENCE_END.search(text))
