"""Branches, and the jumps that leave them."""

from tree_sitter import Node

from ingest.go.source import parts
from ingest.go.syntax import text
from kb.evaluator import members
from kb.evaluator.compiler import (
    Code,
    Jump,
    Statement,
    child,
    expression,
    named,
    optional,
    statement,
    type_expression,
    unsupported,
)
from kb.evaluator.operators import equal, truth
from kb.evaluator.scopes import Scope
from kb.evaluator.statements import LazyStatement, block
from kb.evaluator.values import (
    known,
    unboxed,
    variable,
)


@statement.handles("break_statement", "continue_statement", "fallthrough_statement")
def _jump(node: Node) -> Statement:
    jump = Jump(node.type.removesuffix("_statement"), "".join(map(text, parts(node))))
    return lambda _: jump


@statement.handles("labeled_statement")
def _labeled(node: Node) -> Statement:
    return statement(parts(node)[-1])


def own_jumps(node: Node, kind: str) -> set[Jump]:
    """The forms of `break` or `continue` that mean this statement."""
    labeled = node.parent if node.parent and node.parent.type == "labeled_statement" else None
    return {Jump(kind), Jump(kind, text(child(labeled, "label")) if labeled else "")}


def is_one_of(jump: Jump | None, jumps: set[Jump]) -> bool:
    return jump is not None and jump.kind != "return" and jump in jumps


def _header(node: Node) -> Code[Scope]:
    """The scope in which a statement's initializer has run."""
    initializer = optional(statement, node, "initializer")

    def enter(scope: Scope) -> Scope:
        if initializer:
            scope = scope.inner()
            initializer(scope)
        return scope

    return enter


@statement.handles("if_statement")
def _if(node: Node) -> Statement:
    enter, condition = _header(node), expression(child(node, "condition"))
    consequence, other = block(child(node, "consequence")), node.child_by_field_name("alternative")
    alternative = LazyStatement(other).run if other else None

    def run(scope: Scope) -> Jump | None:
        scope = enter(scope)
        if truth(condition(scope)):
            return consequence(scope)
        return alternative(scope) if alternative else None

    return run


def _cases(node: Node) -> tuple[list[Node], int | None]:
    """A switch's cases, and the position of its default."""
    cases = [part for part in parts(node) if part.type.endswith("_case")]
    return cases, next((i for i, case in enumerate(cases) if case.type == "default_case"), None)


@statement.handles("expression_switch_statement")
def _switch(node: Node) -> Statement:
    enter, tag = _header(node), optional(expression, node, "value")
    cases, default = _cases(node)
    bodies, breaks = [block(case) for case in cases], own_jumps(node, "break")
    choices = [
        (position, expression(value))
        for position, case in enumerate(cases)
        for value in parts(case.child_by_field_name("value"))
    ]

    def run(scope: Scope) -> Jump | None:
        scope = enter(scope)
        value = tag(scope) if tag else True
        first = next((at for at, choice in choices if equal(value, choice(scope))), default)
        for body in bodies[first:] if first is not None else ():
            jump = body(scope)
            if not jump or jump.kind != "fallthrough":
                return None if is_one_of(jump, breaks) else jump
        return None

    return run


@statement.handles("type_switch_statement")
def _type_switch(node: Node) -> Statement:
    enter, subject = _header(node), expression(child(node, "value"))
    alias = text(node.child_by_field_name("alias")) or "_"
    cases, default = _cases(node)
    bodies, breaks = [block(case) for case in cases], own_jumps(node, "break")
    choices = [
        (position, None if text(written) == "nil" else type_expression(written))
        for position, case in enumerate(cases)
        for written in named(case, "type")
    ]

    def run(scope: Scope) -> Jump | None:
        scope = enter(scope).inner()
        value = known(subject(scope))
        matching = (
            position
            for position, kind in choices
            if (members.has_type(value, kind(scope)) if kind else value is None)
        )
        chosen = next(matching, default)
        if chosen is None:
            return None
        narrowed = len(named(cases[chosen], "type")) == 1
        scope.declare(alias, variable(unboxed(value) if narrowed else value))
        jump = bodies[chosen](scope)
        return None if is_one_of(jump, breaks) else jump

    return run


@statement.handles("select_statement")
def _select(node: Node) -> Statement:
    """Only the signal that never blocks: `select { case wake <- x: default: }`."""
    cases, default = _cases(node)
    others = [case for case in cases if case.type != "default_case"]
    if default is None or any(
        [part.type for part in parts(case)] != ["send_statement"] for case in others
    ):
        return unsupported(node, "select statement")
    body, breaks = block(cases[default]), own_jumps(node, "break")

    def run(scope: Scope) -> Jump | None:
        scope.file.execution.relied_on.add("nobody receives from channels")
        jump = body(scope)
        return None if is_one_of(jump, breaks) else jump

    return run
