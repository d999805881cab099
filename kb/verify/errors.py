"""A note with an error is contradicted, even when the error is about nothing that it words."""

from collections.abc import Iterable, Iterator

from kb.model.claims import Claim, Verdict
from kb.model.findings import Finding, Severity


def claims_of_errors(findings: Iterable[Finding], claims: Iterable[Claim]) -> Iterator[Claim]:
    """A contradicted claim for each error that has none, such as that of a reverted change.

    A note's verdict comes from its claims alone, so this makes it count in every command.
    """
    contradicted = {claim.id for claim in claims if claim.verdict is Verdict.CONTRADICTED}
    for finding in findings:
        if (
            finding.severity is Severity.ERROR
            and finding.note
            and finding.claim not in contradicted
        ):
            yield Claim(
                id=finding.id,
                note=finding.note,
                kind=finding.check,
                term=finding.term or "",
                says="the release has the change as the note describes it",
                verdict=Verdict.CONTRADICTED,
                reason=finding.message.rstrip("."),
                releases=finding.releases,
                checked_against=finding.checked_against,
                evidence=finding.evidence,
                rule=finding.rule,
            )
