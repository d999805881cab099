"""The little of Go that names and defaults are made of, in a form that can be cached.

A file is read alone, so what it takes from other files stays a `Name` until a tree is known.
Literals are Python's own values, and None is whatever cannot be followed.
"""

from typing import TypeAlias

from msgspec import Struct


class Term(Struct, frozen=True, tag_field="term", array_like=True, gc=False):
    """Base of the expressions that are not literals."""


class Global(Term, frozen=True):
    """A package-level name. `package` is an import path, or empty for the file's own package."""

    package: str
    name: str


class Instance(Term, frozen=True):
    """A receiver or parameter, of which only the type is known."""

    type: Global


class Member(Term, frozen=True):
    base: "Expression"
    name: str


class Operation(Term, frozen=True):
    """`a + b + c`: one operator, applied from the left."""

    operator: str
    operands: "tuple[Expression, ...]"


class Call(Term, frozen=True):
    """A call of a package-level function, or a conversion."""

    function: Global
    arguments: "tuple[Expression, ...]"


class Items(Term, frozen=True):
    """A slice literal."""

    items: "tuple[Expression, ...]"


class Composite(Term, frozen=True):
    """A struct literal with keys."""

    type: Global | None
    fields: "dict[str, Expression]"


Expression: TypeAlias = (
    str
    | bool
    | int
    | float
    | Global
    | Instance
    | Member
    | Operation
    | Call
    | Items
    | Composite
    | None
)


def last_name(expression: Expression) -> str:
    """`Beta` for `featuregate.Beta`, whatever the package is called; empty for a non-name."""
    return expression.name if isinstance(expression, Global | Member) else ""


class Located(Struct, frozen=True, array_like=True, gc=False):
    """Base of what is found in one file, before its expressions are evaluated."""

    line: int
