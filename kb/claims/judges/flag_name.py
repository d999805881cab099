"""The name of a command-line flag."""

from ingest.declarations.records import Origin
from kb.claims.code import Code
from kb.claims.outcomes import Outcome
from kb.claims.presence import PRESENT, absent, closest, present, used
from kb.claims.statements import Kind, Says, Statement

KINDS = (Kind.FLAG,)
SAYS = PRESENT


def judge(statement: Statement, code: Code) -> Outcome:
    """A flag must be declared, or else be one that Kubernetes passes to another program."""
    if flags := code.own_flags(statement):
        return present(statement, "flag", flags[0].place)
    word = statement.term.lstrip("-")
    near, place = closest(f"--{word}", code.declared.flags)
    # A flag that is said to be added has to be declared; another may just be passed on.
    mistaken = near and (near.slip or (statement.says is Says.ADDED and not statement.doubt))
    # The test suites' own flags are not among the declarations.
    tested = code.declared.vocabulary.origin(word) is Origin.TEST and not (near and near.slip)
    if tested or (code.uses(word) and not mistaken):
        return used(word, code)
    return absent(statement, code, "flag", near, place)
