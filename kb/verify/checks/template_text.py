"""A note holds nothing of the pull request template that it was written in."""

import re
from collections.abc import Iterator

from kb.model.findings import Finding, Severity
from kb.verify.facts import Facts

# The questions and hints of PULL_REQUEST_TEMPLATE.md, past and present.
_PHRASES = (
    "Additional documentation e.g., KEPs",
    "Does this PR introduce a user-facing change",
    "What type of PR is this",
    "What this PR does / why we need it",
    "Which issue(s) this PR fixes",
    "Which issue this PR fixes",
    "Which issue(s) this PR is related to",
    "Special notes for your reviewer",
    "Thanks for sending a pull request",
    "This section can be blank if this pull request",
    "Please use the following format for linking documentation",
    "Enter your extended release note",
    "Write your release note",
    'If no, just write "NONE"',
    "If yes, a release note is required",
    "For more information on release notes see",
    "Lorem ipsum",
    "[KEP]: <link>",
    "[Usage]: <link>",
    "[Other doc]: <link>",
    "```release-note",
    "```docs",
)
# A comment or a bot's command, on a line of its own: `<!--`, `/kind bug`
_MARKUP = re.compile(
    r"^[ *-]{0,12}(<!--|-->$|/(?:kind|sig|area|priority|assign|cc|triage) [@\w/-]+$)", re.MULTILINE
)
# A slot that nobody filled, as the whole note: `{{ .Note }}`, `<describe the change>`, `${NOTE}`
_EMPTY_SLOT = re.compile(r"\{\{[^{}]{1,80}\}\}|<[A-Za-z][\w ,'-]{1,80}>|\$\{?[A-Z_]{2,40}\}?")


def check(facts: Facts) -> Iterator[Finding]:
    for note in facts.notes:
        leaks = {text: _leak(text) for text in dict.fromkeys(e.text for e in note.appearances)}
        if term := next(filter(None, leaks.values()), None):
            yield Finding.on_note(
                note,
                "template-text",
                Severity.WARNING,
                f'The note holds text of the pull request template: "{term}".',
                term=term,
                appearances=[entry for entry in note.appearances if leaks[entry.text]],
            )


def _leak(text: str) -> str | None:
    if phrase := next((phrase for phrase in _PHRASES if phrase in text), None):
        return phrase
    if slot := _EMPTY_SLOT.fullmatch(text.strip("`. ")):
        return slot[0]
    markup = _MARKUP.search(text)
    return markup[1] if markup else None
