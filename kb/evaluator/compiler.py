"""Turns syntax into Python closures, once, since a rule runs the same code on hundreds of inputs.

Each construct registers itself here from the module that explains it. One that nobody registered
fails when a run reaches it, and not before.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from tree_sitter import Node

from ingest.go.syntax import line
from kb.evaluator.errors import UnsupportedError
from kb.evaluator.scopes import Scope
from kb.evaluator.types import Type
from kb.evaluator.values import Value, Variable

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Jump:
    """How a statement ended, when control does not simply go on to the next."""

    kind: str
    label: str = ""
    values: tuple[Value, ...] = ()


Code = Callable[[Scope], T]
Expression = Code[Value]
Statement = Code[Jump | None]


class Compiler(Generic[T]):
    def __init__(self) -> None:
        self.constructs: dict[str, Callable[[Node], Code[T]]] = {}

    def handles(
        self, *constructs: str
    ) -> Callable[[Callable[[Node], Code[T]]], Callable[[Node], Code[T]]]:
        def register(compile_node: Callable[[Node], Code[T]]) -> Callable[[Node], Code[T]]:
            self.constructs.update(dict.fromkeys(constructs, compile_node))
            return compile_node

        return register

    def knows(self, node: Node) -> bool:
        return node.type in self.constructs

    def __call__(self, node: Node) -> Code[T]:
        if self.knows(node):
            return self.constructs[node.type](node)
        return unsupported(node, node.type.replace("_", " "))


expression = Compiler[Value]()
place = Compiler[Variable]()
"""An expression as the variable that it names."""
statement = Compiler[Jump | None]()
type_expression = Compiler[Type]()


def unsupported(node: Node, construct: str) -> Code[T]:
    def fail(scope: Scope) -> T:
        error = UnsupportedError(f"the {construct}")
        error.place = f"{scope.file.path}:{line(node)}"
        raise error

    return fail


def child(node: Node, name: str) -> Node:
    """A child that the grammar guarantees."""
    found = node.child_by_field_name(name)
    assert found, f"{node.type} has no {name}"
    return found


def named(node: Node, name: str) -> list[Node]:
    """Every child in one role, without the commas between them."""
    return [part for part in node.children_by_field_name(name) if part.is_named]


def optional(compiler: Compiler[T], node: Node, name: str) -> Code[T] | None:
    found = node.child_by_field_name(name)
    return compiler(found) if found else None
