"""The default of a field."""

from kb.claims.code import Code
from kb.claims.outcomes import Outcome, confirmed, contradicted, unchecked
from kb.claims.statements import Kind, Says, Statement
from kb.claims.values import same_default

KINDS = (Kind.FIELD,)
SAYS = (Says.DEFAULT,)


def judge(statement: Statement, code: Code) -> Outcome:
    """A field's default in a note must be what the defaulter of some such field puts in.

    Types share field names, and the note may mean one without a defaulter: so never certain.
    """
    named = code.fields_by_name.get(statement.term.rpartition(".")[2].lower())
    fields = [f for f in code.declared.fields.get(named.name, ()) if f.default] if named else []
    agreement = [same_default(statement.value, field.default) for field in fields]
    if not fields or (None in agreement and True not in agreement):
        return unchecked("the field's default is not declared")
    field = fields[agreement.index(True) if True in agreement else 0]
    reason = f"{field.owner}.{field.name} defaults to {field.default}"
    if True in agreement:
        return confirmed(reason, field.place)
    return contradicted(reason, field.place, field.default, certain=False)
