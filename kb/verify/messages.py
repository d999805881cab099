"""A statement in plain words, and a note with its wrong words mended."""

import re

from kb.kinds.shared.values import switch_named
from kb.model.statements import Says, Statement

_PLAINLY = {
    Says.NAMED: "{term} exists",
    Says.ADDED: "{term} is added",
    Says.REMOVED: "{term} is removed",
    Says.RENAMED: "{term} gives way to {value}",
    Says.DEPRECATED: "{term} is deprecated",
    Says.STAGE: "{term} is {value}",
    Says.DEFAULT: "{term} defaults to {value}",
    Says.LOCKED: "{term} is locked",
    Says.LABEL: "{term} has the label {value}",
    Says.VERSION: "{term} is updated to {value}",
}


def plainly(statement: Statement) -> str:
    """Such as "NodeSwap is on by default"."""
    switch = switch_named(statement.value) if statement.says is Says.DEFAULT else None
    if switch is not None:
        return f"{statement.term} is {'on' if switch else 'off'} by default"
    return _PLAINLY[statement.says].format(term=statement.term, value=statement.value)


def wrong_words(statement: Statement) -> str:
    """The words to underline when the code contradicts the statement."""
    return statement.value if statement.says in (Says.LABEL, Says.VERSION) else statement.term


def corrected(text: str, statement: Statement, suggestion: str | None) -> str | None:
    """The text with the suggestion in place, where swapping words is sure to mend it.

    A stage or default is left alone: "graduates to beta" is not mended by "graduates to Alpha".
    """
    if suggestion is None or statement.says in (Says.STAGE, Says.DEFAULT):
        return None
    whole_word = rf"(?<![\w-]){re.escape(wrong_words(statement))}(?![\w-])"
    # A note that has both spellings is about the difference between them.
    if re.search(rf"(?<![\w-]){re.escape(suggestion)}(?![\w-])", text):
        return None
    mended, count = re.subn(whole_word, lambda _: suggestion, text)
    return mended if count else None
