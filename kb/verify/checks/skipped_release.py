"""A patch release that the changelog skips, so that nothing tells what it changed.

# v1.18.12
## Changelog since v1.18.11      <- the next section is that of v1.18.10
"""

from collections.abc import Iterator
from itertools import pairwise

from ingest.notes.records import Heading
from ingest.releases import minor, order, previous, span
from kb.model.findings import Finding, Severity, finding_id
from kb.verify.facts import Facts

NAME = "skipped-release"


def check(facts: Facts) -> Iterator[Finding]:
    upstream = [file for file in facts.files if not file.distribution]
    listed = {heading.release for file in upstream for heading in file.headings}
    for file in upstream:
        finals = (heading for heading in file.headings if not order(heading.release).is_prerelease)
        for older, newer in pairwise(sorted(finals, key=lambda heading: order(heading.release))):
            last = newer.since or previous(newer.release)
            if not last or last in listed or not _lies_between(last, older, newer):
                continue
            # A version number may have been left unused. The changelog or a tag must know it.
            if newer.since or facts.trees.get(last):
                yield _finding(last, older, newer)


def _lies_between(release: str, older: Heading, newer: Heading) -> bool:
    on_one_branch = minor(older.release) == minor(newer.release)
    return on_one_branch and order(older.release) < order(release) < order(newer.release)


def _finding(last: str, older: Heading, newer: Heading) -> Finding:
    after = order(older.release)
    first = min(f"v{after.major}.{after.minor}.{after.micro + 1}", last, key=order)
    return Finding(
        id=finding_id(NAME, last),
        check=NAME,
        severity=Severity.WARNING,
        releases=(newer.release,),
        prs=(),
        term=last,
        suggestion=None,
        message=(
            f"The changelog has no section for {span(first, last)}. The notes of {newer.release} "
            f"start from {last}, so nothing tells what changed from {older.release} to {last}."
        ),
        checked_against=None,
        sources=(newer.source,),
    )
