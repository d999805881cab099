"""What comments and warnings say of a name's end: that it is deprecated, and what replaces it."""

import re

# "Deprecated: use x", "DEPRECATED - x", "This field is deprecated", but not "the deprecated x".
_DEPRECATED = re.compile(
    r"""
    (?:^//|\.)\s* (?:Deprecated|DEPRECATED) \b
    | \b [Tt]his\ (?:field|annotation|label)\ (?:is|has\ been)\ deprecated
    """,
    re.VERBOSE | re.MULTILINE,
)
# use "kubernetes.io/os" instead; Use --api-audiences instead; use the "seccompProfile" field
_REPLACEMENT = re.compile(
    r"""
    \b(?:[Uu]se|in\ favou?r\ of|replaced\ (?:by|with))\ (?:the\ )?
    (?: ["'`] ([^"'`\s]+) ["'`] | ( --[a-z][\w-]* | [a-z]+_\w+ ) )
    """,
    re.VERBOSE,
)


def says_deprecated(comment: str) -> bool:
    """Whether a Go comment deprecates what stands below it.

    >>> says_deprecated("// Deprecated: use b."), says_deprecated("// Lists deprecated names.")
    (True, False)
    """
    return bool(_DEPRECATED.search(comment))


def replacement_in(advice: str) -> str | None:
    """The name that a warning tells users to write instead.

    >>> replacement_in("Use --api-audiences instead."), replacement_in("It has no effect.")
    ('--api-audiences', None)
    """
    found = _REPLACEMENT.search(advice)
    return found and (found[1] or found[2])
