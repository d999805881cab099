"""The default of a command-line flag."""

from kb.claims.code import Code
from kb.claims.outcomes import Outcome, confirmed, contradicted, unchecked
from kb.claims.statements import Kind, Says, Statement
from kb.claims.values import same_default

KINDS = (Kind.FLAG,)
SAYS = (Says.DEFAULT,)


def judge(statement: Statement, code: Code) -> Outcome:
    """A flag's default in a note must be the default of some flag of that name."""
    flags = code.own_flags(statement)
    agreement = [same_default(statement.value, flag.default) for flag in flags]
    for flag, agrees in zip(flags, agreement, strict=True):
        if agrees:
            return confirmed(f"{flag.name} defaults to {flag.default}", flag.place)
    if not flags or None in agreement:
        return unchecked("the flag's default is not declared")
    flag = flags[0]
    # A zero often stands for "not given", and the program then works out the real default.
    certain = flag.default not in ("0", "0s")
    reason = f"{flag.name} defaults to {flag.default}"
    return contradicted(reason, flag.place, flag.default, certain=certain)
