"""A release has one Dependencies section. Of two, one is left from an earlier run of the tools."""

from collections import defaultdict
from collections.abc import Iterator

from ingest.notes.records import Source
from kb.model.findings import Finding, Severity, finding_id
from kb.verify.facts import Facts

_NAME = "duplicate-dependencies"


def check(facts: Facts) -> Iterator[Finding]:
    for file in facts.files:
        sections: dict[str, list[Source]] = defaultdict(list)
        for heading in file.dependency_sections:
            sections[heading.release].append(heading.source)
        for release, sources in sections.items():
            if len(sources) > 1:
                yield Finding(
                    id=finding_id(_NAME, release),
                    check=_NAME,
                    severity=Severity.WARNING,
                    releases=(release,),
                    prs=(),
                    term=None,
                    suggestion=None,
                    message=f"{release} has {len(sources)} Dependencies sections, "
                    "so a reader cannot tell which versions it ships.",
                    checked_against=None,
                    sources=tuple(sources),
                )
