"""A note says something. "No" answers the PR template's question, and is no note."""

import re
from collections.abc import Iterator

from kb.link.wording import words
from kb.model.findings import Finding, Severity
from kb.verify.facts import Facts

_LONGEST = 120
# Matched against the note's words: "n a", "none", "no user facing change", "release note tbd"
_PLACEHOLDER = re.compile(
    r"""
    (?:(?:release\ notes?|action\ required)\b\ ?)?
    (?: no | nope | none? | nil | null | n\ ?a | not\ applicable | nothing | empty | yes
      | tb[ad] | to\ ?do | fixme | wip | x+ | placeholder | to\ be\ (?:added|written|determined)
      | (?:(?:no|none)\ )?(?:no|not)\ (?:release\ notes?|user\ (?:facing|visible)(?:\ changes?)?)
      | (?:your\ )?release\ note\ (?:goes\ )?here
    )?
    (?:\ (?:needed|required))?
    """,
    re.VERBOSE,
)


def check(facts: Facts) -> Iterator[Finding]:
    for note in facts.notes:
        # Without a PR, "None" is a fair entry under a heading such as "Known Issues".
        faulty = [
            entry
            for entry in note.appearances
            if (entry.prs or not entry.section) and not entry.prose and _is_placeholder(entry.text)
        ]
        if faulty:
            text = faulty[0].text
            says = f'says only "{text}"' if text else "has no text"
            yield Finding.on_note(
                note,
                "placeholder-note",
                Severity.WARNING,
                f"The note {says}. Describe the change, or drop the note.",
                term=text or None,
                appearances=faulty,
            )


def _is_placeholder(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_PLACEHOLDER.fullmatch(" ".join(words(text))))
