"""A finding in a few words."""

import re

from kb.model.findings import Finding, Severity
from kb.model.value import shorten

_LONGEST_TERM = 60


def headline(finding: Finding) -> str:
    term, suggestion = (
        shorten((words or "").replace("`", ""), _LONGEST_TERM)
        for words in (finding.term, finding.suggestion)
    )
    if term and suggestion and finding.correction and suggestion in finding.correction:
        if re.search(rf"(?<![\w-]){re.escape(term)}(?![\w-])", finding.correction):
            return f"“{term}”: the code says “{suggestion}”"
        verb = "should be" if finding.severity is Severity.ERROR else "is probably"
        return f"“{term}” {verb} “{suggestion}”"
    subject = term or ", ".join([f"#{pr}" for pr in finding.prs[:3]] or finding.releases[-1:])
    check = finding.check.replace("-", " ").capitalize().replace("Api ", "API ")
    return ": ".join(filter(None, (check, subject)))
