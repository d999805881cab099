"""`fmt.Sprintf` for the verbs and values that messages use. Anything else gives unknown text."""

import re
from itertools import pairwise

from kb.evaluator import members
from kb.evaluator.types import INT, Type
from kb.evaluator.values import Slice, UnknownValue, Value, slice_of, variable, within_limit

_VERB = re.compile(r"%(.?)", re.DOTALL)
_VERB_WITH_FLAGS = re.compile(r"%[-+# \d.]*(.?)", re.DOTALL)
_NEEDS_NO_ESCAPE = re.compile(r"[ !#-\[\]-~]*")


class _UnprintableError(Exception):
    pass


def sprintf(template: str, *values: Value) -> str | UnknownValue:
    rest = list(values)

    def fill(match: re.Match[str]) -> str:
        if match[1] == "%":
            return "%"
        if not rest:
            raise _UnprintableError
        return _show(rest.pop(0), match[1])

    try:
        result = _VERB.sub(fill, template)
    except _UnprintableError:
        return UnknownValue("fmt.Sprintf")
    within_limit(len(result))
    return UnknownValue("fmt.Sprintf") if rest else result


def positions_of_wrapped(template: str) -> Slice | UnknownValue:
    """Which operands of `fmt.Errorf` stand for a `%w`."""
    verbs = [verb for verb in _VERB_WITH_FLAGS.findall(template) if verb != "%"]
    if "*" in verbs or "[" in verbs:
        return UnknownValue("what fmt.Errorf wraps")
    positions = (position for position, verb in enumerate(verbs) if verb == "w")
    return slice_of(Type("slice", element=INT), positions)


def sprint(*values: Value) -> str | UnknownValue:
    """Operands are parted by a space where neither is a string."""
    gaps = ("" if isinstance(a, str) or isinstance(b, str) else " " for a, b in pairwise(values))
    return sprintf("".join(f"%v{gap}" for gap in gaps) + "%v" * bool(values), *values)


def _show(value: Value, verb: str) -> str:
    if verb in ("v", "s", "q", "w"):
        for name in ("Error", "String"):
            if describe := members.method(variable(value), name):
                value = describe.call([])
                break
    if isinstance(value, Slice) and value.type.item.size != 8:
        return f"[{' '.join(_show(item, verb) for item in value.values())}]"
    if isinstance(value, bool) and verb in ("v", "t"):
        return str(value).lower()
    if isinstance(value, int) and verb in ("v", "d"):
        return str(int(value))
    if isinstance(value, str) and verb in ("v", "s", "w"):
        return value
    if isinstance(value, str) and verb == "q" and _NEEDS_NO_ESCAPE.fullmatch(value):
        return f'"{value}"'
    if value is None and verb == "v":
        return "<nil>"
    raise _UnprintableError
