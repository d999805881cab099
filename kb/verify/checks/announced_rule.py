"""A note must not announce a rule that its own release violates."""

from collections.abc import Iterator
from dataclasses import replace

from kb.model.claims import Verdict
from kb.model.findings import Finding, Severity, finding_id
from kb.model.rules import RuleVerdict
from kb.verify.announcements import rule_links
from kb.verify.facts import Facts

CHECK = "announced-rule"


def check(facts: Facts) -> Iterator[Finding]:
    results = (*facts.rule_results, *facts.observed_results)
    violated = {r.rule for r in results if r.verdict is RuleVerdict.VIOLATED}
    for link in rule_links(
        facts, (rule.info for rule in facts.rules if rule.info.name in violated)
    ):
        claim = link.claim(facts)
        if claim.verdict is not Verdict.CONTRADICTED:
            continue
        finding = Finding.on_note(
            link.edition.note,
            CHECK,
            # Words alone may have promised less than the whole rule.
            Severity.ERROR if link.announces else Severity.WARNING,
            f"The note announces {link.rule.name}, but {claim.reason.rstrip('.')}.",
            checked_against=claim.checked_against,
            evidence=claim.evidence,
            appearances=[link.edition.entry],
            claim=claim.id,
            rule=link.rule.name,
        )
        yield replace(finding, id=finding_id(CHECK, link.edition.note.id, link.rule.name))
