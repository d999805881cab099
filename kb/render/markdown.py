"""Text from notes inside Markdown that someone else renders."""

import re

_PULL = "https://github.com/kubernetes/kubernetes/pull/"
# A code span is inert as it stands. Outside one, these characters start markup, HTML or a link.
_CODE_OR_MARKUP = re.compile(r"(?<!`)(`[^`]+`)(?!`)|([\\`*_\[\]<>&|~{}#!@])")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}


def escaped(text: str) -> str:
    r"""One line of Markdown that shows the text as it is, keeping its code spans.

    >>> print(escaped("`<a>` and <b> [c](javascript:d)"))
    `<a>` and &lt;b&gt; \[c\](javascript:d)
    """
    line = " ".join(text.split())
    return _CODE_OR_MARKUP.sub(lambda m: m[1] or _ENTITIES.get(m[2], f"\\{m[2]}"), line)


def pull_link(pr: int) -> str:
    return f"[#{pr}]({_PULL}{pr})"
