"""Whether a text is about what a rule is about."""

import re
from collections.abc import Iterable
from functools import lru_cache

from kb.link.wording import words
from kb.model.rules import RuleInfo

# The plural or tense of "probes", "probed" and "policies". Not "-ing": a terminating pod is not
# a terminated one.
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ies|y|ed|es|e|(?<!s)s)\b")


def discusses(text: str, rule: RuleInfo) -> bool:
    """The text names the rule, or has every phrase of one of its topics."""
    return rule.name in text or has_topic(text, rule.topics)


def has_topic(text: str, topics: Iterable[Iterable[str]]) -> bool:
    """Whole words count, in any case, number and Markdown.

    >>> has_topic("`Terminal` pods leave EndpointSlices.", [("terminal pod", "EndpointSlice")])
    True
    >>> has_topic("Terminal podcasts.", [("terminal pod",)])
    False
    """
    lowered = text.lower()
    return any(
        all(_first_stem(phrase) in lowered for phrase in topic)
        and all(_stems(phrase) in _stems(text) for phrase in topic)
        for topic in map(tuple, topics)
        if topic
    )


@lru_cache(maxsize=2048)
def _stems(text: str) -> str:
    return f" {_ENDING.sub('', ' '.join(words(text)))} "


@lru_cache(maxsize=2048)
def _first_stem(phrase: str) -> str:
    """A quick test that spares most texts from being stemmed."""
    return _stems(phrase).split(" ")[1]
