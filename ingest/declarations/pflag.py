"""How pflag's calls define a flag, and what a flag's help says of its state."""

import re
from functools import lru_cache

from ingest.declarations.values import Duration, Value, as_typed

# .StringSliceVarP(, .Bool(, .Var(. A getter such as .String() has no arguments.
DEFINER = re.compile(
    rb"""
    \.(?P<type> (?: Bool | String | U?[Ii]nt\d* | Float\d+ | Duration | IP(?:Net|Mask)? | Count
                  | Bytes(?:Hex|Base64) ) (?: Slice | Array | To[A-Z][a-z]+\d* )? )?
    (?P<target>Var)? (?P<shorthand>PF?)? \( (?!\)|[\w.]+\))
    """,
    re.VERBOSE,
)
_ZERO_VALUES = (
    (re.compile(r"bool"), False),
    (re.compile(r"(?:u?int|float)\d*|duration"), 0),
    (re.compile(r"string|\w+(?:Slice|Array)"), ""),
)
# "This flag is a no-op", "it has no effect."; not "has no effect when -logtostderr=true".
_NO_EFFECT = re.compile(
    r"""
    \b (?: no-?op | non-?functional | does[ ]nothing | no[ ]longer[ ]has[ ]any[ ]effect
         | (?:has|have)[ ]no[ ]effect )
    \b (?![ ](?:if|when|unless|until|on|for|in|with|without|while)\b)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CONDITIONAL = re.compile(r"\b(?:if|when|unless|otherwise|will|would)\b", re.IGNORECASE)


@lru_cache(maxsize=1024)
def argument_roles(method: str, count: int) -> tuple[str, ...] | None:
    """What a defining call's arguments are; None when its name or their number shows another call.

    >>> argument_roles("BoolP", 4), argument_roles("String", 2)
    (('name', 'shorthand', 'default', 'usage'), None)
    """
    form = DEFINER.fullmatch(f".{method}(".encode())
    if not form or not (form["type"] or form["target"]):
        return None
    wanted = {
        "target": form["target"],
        "name": True,
        "shorthand": form["shorthand"],
        "default": form["type"] not in (None, b"Count"),
        "usage": True,
    }
    roles = tuple(role for role, is_there in wanted.items() if is_there)
    return roles if len(roles) == count > 2 else None


def flag_type(method: str) -> str:
    """`stringSlice` for `StringSliceVarP`; empty for `Var`, whose flag has a type of its own."""
    kind = re.sub(r"(?:Var)?(?:PF?)?$", "", method.replace("IP", "Ip"), count=1)
    return kind[:1].lower() + kind[1:]


def zero_of(kind: str) -> Value:
    return next((zero for kinds, zero in _ZERO_VALUES if kinds.fullmatch(kind)), None)


def typed_default(kind: str, value: Value) -> str | None:
    return as_typed(Duration(value) if kind == "duration" and isinstance(value, int) else value)


def starts_as_deprecated(usage: str) -> bool:
    """Some flags are deprecated by their help alone, so that they stay listed."""
    return usage.lstrip("[(< ").lower().startswith("deprecated")


def says_no_effect(words: str) -> bool:
    """Whether a help or a deprecation message says, without condition, that the flag does nothing.

    >>> says_no_effect("This flag is a no-op and will be removed."), says_no_effect("If 0, a no-op")
    (True, False)
    """
    sentences = ((sentence, _NO_EFFECT.search(sentence)) for sentence in words.split(". "))
    return any(
        found and not _CONDITIONAL.search(sentence, 0, found.start())
        for sentence, found in sentences
    )
