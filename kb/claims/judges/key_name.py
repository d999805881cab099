"""The key of a label, an annotation or a taint."""

from posixpath import dirname

from ingest.declarations.records import Constant
from kb.claims.code import Code
from kb.claims.outcomes import Outcome, unchecked
from kb.claims.presence import PRESENT, absent, closest, present, used
from kb.claims.statements import Kind, Statement

KINDS = (Kind.KEY,)
SAYS = PRESENT

_NOUN = "label, annotation or taint"


def judge(statement: Statement, code: Code) -> Outcome:
    """A key under one of Kubernetes' domains must be a string of the code."""
    key = statement.spellings[-1]
    known = _keys(key.partition("/")[0], code)
    if key in known:
        return present(statement, "key", known[key][0].place)
    if code.uses(key):
        return used(key, code)
    # The right name under the wrong domain is the likeliest fault.
    namesakes = {
        k: found for k, found in known.items() if ".io/" in k and k.endswith(key[key.index("/") :])
    }
    near, place = closest(key, known)
    if namesakes and "-" in key.partition("/")[2] and not (near and near.slip):
        return absent(statement, code, _NOUN, *closest(key, namesakes))
    is_module = f"vendor/{key}" in code.declared.paths or key in code.declared.dependencies
    if is_module or (code.uses(key.partition("/")[2]) and not (near and near.slip)):
        return unchecked("the name may be put together at run time, or be a module's")
    return absent(statement, code, _NOUN, near, place)


def _keys(domain: str, code: Code) -> dict[str, tuple[Constant, ...]]:
    """The whole keys and, if the domain is a constant, those that could be built on it."""
    constants = code.declared.constants
    keys = {value: found for value, found in constants.items() if "/" in value}
    folders = {dirname(c.place.path) for d in (domain, f"{domain}/") for c in constants.get(d, ())}
    for value, found in constants.items() if folders else ():
        if beside := tuple(c for c in found if dirname(c.place.path) in folders):
            keys.setdefault(f"{domain}/{value}", beside)
    return keys
