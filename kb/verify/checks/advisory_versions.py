"""An advisory does not list one version as both affected and fixed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ingest.notes.records import Advisory
from kb.model.findings import Finding, Severity, finding_id
from kb.verify.facts import Facts

Version = tuple[int, int, int]

_NAME = "advisory-versions"
_LONGEST_LIST = 100
# kubelet v1.22.0 - v1.22.13, kubelet <= v1.28.0, kubelet v1.20 - v1.21
_SPAN = re.compile(
    r"""
    (?P<operator><=?|≤|>=|≥)?\ ?
    (?P<first>v?[0-9]{1,4}\.[0-9]{1,4}(?:\.[0-9]{1,4})?)(?![0-9]|\.[0-9]|-(?:alpha|beta|rc))
    (?:\ ?(?:-|\u2013|to|through)\ ?(?P<open><\ ?)?(?:<=\ ?)?
       (?P<last>v?[0-9]{1,4}\.[0-9]{1,4}(?:\.[0-9]{1,4})?))?
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class _Span:
    component: str
    first: Version
    last: Version


def check(facts: Facts) -> Iterator[Finding]:
    notes = {
        entry.source: note.id for note in facts.notes if note.cves for entry in note.appearances
    }
    for advisory in (advisory for file in facts.files for advisory in file.advisories):
        for version, affected in _conflicts(advisory):
            yield Finding(
                id=finding_id(_NAME, advisory.cve, version),
                check=_NAME,
                severity=Severity.WARNING,
                releases=(advisory.release,) if advisory.release else (),
                prs=(),
                term=version,
                suggestion=None,
                message=f'{advisory.cve} lists {version} as fixed, and "{affected}" as affected.',
                checked_against=None,
                sources=(advisory.source,),
                note=notes.get(advisory.source),
            )


def _conflicts(advisory: Advisory) -> Iterator[tuple[str, str]]:
    affected: dict[str, list[tuple[_Span, str]]] = defaultdict(list)
    for line in advisory.affected[:_LONGEST_LIST]:
        for span in _spans(line):
            affected[span.component].append((span, line))
    for fixed in (span for line in advisory.fixed[:_LONGEST_LIST] for span in _spans(line)):
        for span, line in affected[fixed.component] + (affected[""] if fixed.component else []):
            if fixed.first == fixed.last and span.first <= fixed.first <= span.last:
                yield "v{}.{}.{}".format(*fixed.first), line


def _spans(line: str) -> Iterator[_Span]:
    """Advisories give a line to each minor, so `<= v1.27.4` says nothing of 1.26."""
    line = line[:200].replace("`", "").replace("*", "")
    matches = list(_SPAN.finditer(line))
    for match in matches:
        first, last = _version(match["first"], 0), _version(match["last"] or match["first"], 9999)
        if match["operator"] in ("<", "<=", "≤"):
            first = (*last[:2], 0)
        if match["operator"] == "<" or match["open"]:
            last = (*last[:2], _version(match["last"] or match["first"], 0)[2] - 1)
        yield _Span(line[: matches[0].start()].strip(": ").lower(), first, last)


def _version(text: str, missing_patch: int) -> Version:
    major, minor, patch, *_ = *map(int, text.removeprefix("v").split(".")), missing_patch
    return major, minor, patch
