"""What expressions come to, and the few of Go's operators and functions that make names."""

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from ingest.declarations.records import WILDCARD

GAP = "\0"
"""Stands in a string for a part that is only known at run time."""


class Duration(int):
    """Nanoseconds that print as Go prints them.

    >>> [str(Duration(n * 10**6)) for n in (0, 250, 1500, 300_000, 3_600_000)]
    ['0s', '250ms', '1.5s', '5m0s', '1h0m0s']
    """

    def __str__(self) -> str:
        if self < 0:
            return f"-{Duration(-self)}"
        for unit, size in (("ns", 1), ("µs", 10**3), ("ms", 10**6)):
            if 0 < self < 1000 * size:
                return f"{self / size:g}{unit}"
        minutes, nanoseconds = divmod(self, 60 * 10**9)
        hours = f"{minutes // 60}h" if minutes >= 60 else ""
        return f"{hours}{f'{minutes % 60}m' if minutes else ''}{nanoseconds / 10**9:.11g}s"


Value: TypeAlias = "str | bool | int | float | tuple[Value, ...] | None"

STANDARD_CONSTANTS: dict[tuple[str, str], Value] = {
    ("time", "Nanosecond"): Duration(1),
    ("time", "Microsecond"): Duration(10**3),
    ("time", "Millisecond"): Duration(10**6),
    ("time", "Second"): Duration(10**9),
    ("time", "Minute"): Duration(60 * 10**9),
    ("time", "Hour"): Duration(3600 * 10**9),
    ("math", "MaxInt32"): 2**31 - 1,
}
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}
_VERB = re.compile(r"%[-+# \d.]{0,8}[a-zA-Z%]")
# int32(5), pointer.Int32Ptr(5), ptr.To(5), new(5): the same value under another type.
_SAME_VALUE = re.compile(
    r"(?:string|bool|u?int\d*|float\d+|duration)(?:ptr)?|to|new", re.IGNORECASE
)
_SAME_VALUE_PACKAGES = ("", "pointer", "ptr")
_LONGEST_STRING = 4000
_LARGEST_NUMBER = 2**64


def operate(symbol: str, left: Value, right: Value) -> Value:
    if symbol == "+" and (isinstance(left, str) or isinstance(right, str)):
        joined = _or_gap(left) + _or_gap(right)
        return joined if len(joined) <= _LONGEST_STRING else joined[:_LONGEST_STRING] + GAP
    if not (isinstance(left, int | float) and isinstance(right, int | float)):
        return None
    result = _calculate(symbol, left, right)
    if result is None or not abs(result) < _LARGEST_NUMBER:
        return None
    return Duration(result) if Duration in (type(left), type(right)) else result


def apply(package: str, function: str, arguments: Sequence[Value]) -> Value:
    """The result of a function of Go's own or of a library's that kb knows."""
    match package.rpartition("/")[2], function, arguments:
        case "fmt", "Sprintf", [str(template), *rest]:
            fill = iter(rest)
            filled = _VERB.sub(lambda verb: _format(verb[0], fill), template)
            return operate("+", filled, "")
        case _, "BuildFQName", _:
            return "_".join(filter(None, map(_or_gap, arguments)))
        case "", "append", [tuple(items), *more] if len(items) < _LONGEST_STRING:
            return (*items, *more)
        case "strings", "ToLower", [str(word)]:
            return word.lower()
        case "time", "Duration", [int(count)]:
            return Duration(count)
        case owner, _, [value] if owner in _SAME_VALUE_PACKAGES and _SAME_VALUE.fullmatch(function):
            return value
    return None


def as_typed(value: Value) -> str | None:
    """A value as users would type it, or None unless all of it is known.

    >>> as_typed(True), as_typed(50.0), as_typed(("a", "b")), as_typed(("a", None))
    ('true', '50', 'a,b', None)
    """
    match value:
        case None:
            return None
        case bool():
            return str(value).lower()
        case float():
            return f"{value:.15g}"
        case tuple():
            items = [item for item in map(as_typed, value) if item is not None]
            return ",".join(items) if len(items) == len(value) else None
    return None if GAP in str(value) else str(value)


def as_name(value: Value) -> str | None:
    """A name with `*` for what is not known, or None when no letter of it is."""
    if not isinstance(value, str) or not any(map(str.isalnum, value)):
        return None
    return re.sub(f"{GAP}+", WILDCARD, value)


def as_prose(value: Value) -> str:
    """A help text, with an ellipsis for what is not known."""
    return value.replace(GAP, "…") if isinstance(value, str) else ""


def _calculate(symbol: str, left: float, right: float) -> float | None:
    whole = isinstance(left, int) and isinstance(right, int)
    if symbol == "/" and right:
        return int(left / right) if whole else left / right
    if symbol == "<<" and whole and 0 <= right < 64:
        return int(left) << int(right)
    return _ARITHMETIC[symbol](left, right) if symbol in _ARITHMETIC else None


def _format(verb: str, values: Iterator[Value]) -> str:
    if verb == "%%":
        return "%"
    value = next(values, None)
    known = value if isinstance(value, str) else as_typed(value)
    return known if known is not None and verb in ("%s", "%v", "%d") else GAP


def _or_gap(value: Value) -> str:
    return value if isinstance(value, str) else GAP
