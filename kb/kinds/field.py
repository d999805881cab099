"""Fields of API objects and of configuration files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import ClassVar

from ingest.declarations.reader import Declarations
from kb.kinds.shared.kind import Aspect
from kb.kinds.shared.knowledge import FIELD_ROOTS, PATH_STEP
from kb.kinds.shared.lookup import fields_by_lower_case, identifiers
from kb.kinds.shared.presence import absent, closest, present, used
from kb.kinds.shared.values import known_values, same_default
from kb.kinds.shared.word_kind import WordKind
from kb.model.evidence import EvidenceSource
from kb.model.judgements import Judgement, contradicted
from kb.model.statements import Says, Statement
from kb.model.subjects import Declaration, Subject

_INDEX = re.compile(r"\[[^\]]?\]")
_LOWER_CAMEL = re.compile(r"[a-z][a-z0-9]*[A-Z]")
_ROOT = "|".join(f"{root}|{root.title()}" for root in FIELD_ROOTS)


class FieldKind(WordKind):
    name = noun = "field"
    nouns = r"fields?"
    # .spec.suspend, Service.Spec.Ports[*].Name
    shape = rf"\.?(?:\w+\.)?(?:{_ROOT})(?:\.{PATH_STEP})+"
    aspects: ClassVar = {
        Says.DEFAULT: Aspect("field-default", "default", same_default, "defaults to {}".format)
    }

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        for struct in code.types:
            for field in filter(attrgetter("name"), struct.fields):
                subject = Subject(self.name, field.name, field.owner)
                values = known_values(type=field.type, default=field.default or None)
                yield Declaration(subject, values, field.place, aliases=(field.go_name,))

    def find(self, statement: Statement, source: EvidenceSource) -> Sequence[Declaration]:
        """The fields at the end of a path: first those of the step before, where it has one."""
        *before, last = _steps(statement)
        fields = source.listing(self.name)
        owners = {*before[-1:]}
        owners.update(
            field.values.get("type", "") for step in before[-1:] for field in fields.get(step, ())
        )
        named = fields.get(fields_by_lower_case(source).get(last.lower(), ""), ())
        if statement.says is Says.DEFAULT:
            named = tuple(field for field in named if "default" in field.values)
        return sorted(named, key=lambda field: field.owner not in owners)

    def judge_name(self, statement: Statement, source: EvidenceSource) -> Judgement:
        """Each step of a path such as `Pod.spec.hostname` must be a field, in JSON or in Go."""
        steps = _steps(statement)
        for step in steps:
            if not _is_known(step, source):
                near, place = closest(step, source.listing(self.name))
                near = near and replace(near, name=statement.term.replace(step, near.name))
                return absent(statement, source, self.noun, near, place)
        field = next(iter(self.find(statement, source)), None)
        if field is None:
            return used(steps[-1], source)
        if steps[0] in FIELD_ROOTS and steps[-1] != field.name and steps[-1] in field.aliases:
            right = field.name.join(statement.term.rsplit(steps[-1], 1))
            reason = f"{steps[-1]} is the name in Go; in JSON and YAML it is {field.name}"
            return contradicted(reason, field.place, right, certain=False)
        return present(statement, self.noun, field)

    def is_sure(self, statement: Statement, found: Declaration, source: EvidenceSource) -> bool:
        """Types share field names, and the note may mean one without a defaulter."""
        return False


def _steps(statement: Statement) -> list[str]:
    return _INDEX.sub("", statement.spellings[-1]).strip(".").split(".")


def _is_known(step: str, source: EvidenceSource) -> bool:
    """Plain Go structs have fields too, which are only words to kb; but `aName` is a JSON key."""
    if step.lower() in fields_by_lower_case(source) or step in identifiers(source):
        return True
    if _LOWER_CAMEL.match(step):
        return step[0].upper() + step[1:] in source.listing("type")
    return source.uses(step) or source.uses(step.capitalize())


KIND = FieldKind()
