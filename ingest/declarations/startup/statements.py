"""Statements. Where a condition is unknown, both branches are walked, each in doubt."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from tree_sitter import Node

from ingest.declarations.startup.objects import (
    BlockScope,
    Labelled,
    MapValue,
    Object,
    WrittenType,
    copied,
    equal,
    items_of,
    plain,
)
from ingest.declarations.startup.operands import OperandWalker
from ingest.go.source import parts, specs
from ingest.go.syntax import text

# The walk is of a program that starts, so it takes no branch that gives up for an unknown reason.
_ERROR_TEST = re.compile(r"\w*[eE]rr\w* (?P<operator>[!=])= nil")
_GIVES_UP = re.compile(r"return\b.*\b(?:err|Errorf|errors)\b|panic\(|os\.Exit\(|\w+\.Fatal")


class StatementEnd(IntEnum):
    """How a statement ends. The later a member, the further it leads away."""

    NONE = 0
    CONTINUE = 1
    BREAK = 2
    RETURN = 3


@dataclass
class Activation:
    """One call of a function."""

    results: list[Object] = field(default_factory=list)
    """What each `return` that may have been reached gives."""
    deferred: list[tuple[Node, BlockScope]] = field(default_factory=list)
    result_names: Sequence[str] = ()
    jumps_in_doubt: int = 0


class StatementWalker(OperandWalker):
    activation: Activation

    def run(self, node: Node | None, block: BlockScope) -> StatementEnd:
        if node is None:
            return StatementEnd.NONE
        self.progress.step()
        match node.type:
            case "expression_statement":
                self.value(parts(node)[0], block)
            case "block":
                return self._sequence(parts(node), block.inner())
            case "statement_list":
                return self._sequence(parts(node), block)
            case "short_var_declaration" | "assignment_statement":
                self._assignment(node, block)
            case "inc_statement" | "dec_statement":
                before = self.value(parts(node)[0], block)
                self._assign(parts(node)[0], self.combine(text(node)[-1], before, 1), block)
            case "var_declaration" | "const_declaration":
                for spec in specs(node):
                    block.cells.update(self.specified(spec, block))
            case "if_statement":
                return self._if(node, block.inner())
            case "for_statement":
                return self._loop(node, block.inner())
            case "expression_switch_statement" | "type_switch_statement":
                jump = self._switch(node, block.inner())
                return StatementEnd.NONE if jump is StatementEnd.BREAK else jump
            case "return_statement":
                return self._return(node, block)
            case "defer_statement":
                self.activation.deferred.append((parts(node)[0], block))
            case "labeled_statement":
                return self.run(parts(node)[-1], block)
            case "continue_statement":
                return StatementEnd.CONTINUE
            case "break_statement":
                return StatementEnd.BREAK
        return StatementEnd.NONE

    def specified(self, spec: Node, block: BlockScope) -> dict[str, Object]:
        """The names of one line of a `var` or `const`, with their values."""
        names = [text(name) for name in spec.children_by_field_name("name") if name.is_named]
        kind, given = spec.child_by_field_name("type"), spec.child_by_field_name("value")
        written = WrittenType(kind, block.file) if kind else None
        if given is None:
            return {name: written and self.new(written) for name in names}
        values = self._values(parts(given), len(names), block)
        return {
            name: Labelled(written, value) if written and isinstance(value, str | int) else value
            for name, value in zip(names, values, strict=True)
        }

    def _sequence(self, statements: Iterable[Node], block: BlockScope) -> StatementEnd:
        for statement in statements:
            if jump := self.run(statement, block):
                return jump
        return StatementEnd.NONE

    def _values(self, nodes: Sequence[Node], wanted: int, block: BlockScope) -> Sequence[Object]:
        if len(nodes) == wanted:
            return [copied(self.value(node, block)) for node in nodes]
        if nodes[0].type == "index_expression":
            several = self.indexed(nodes[0], block)
        elif nodes[0].type == "type_assertion_expression":
            several = self.value(nodes[0], block), None
        else:
            several = self.value(nodes[0], block)
        return several if type(several) is tuple and len(several) == wanted else [None] * wanted

    def _assignment(self, node: Node, block: BlockScope) -> None:
        child = node.child_by_field_name
        targets = parts(child("left"))
        values = self._values(parts(child("right")), len(targets), block)
        symbol = text(child("operator")).removesuffix("=")
        for target, value in zip(targets, values, strict=True):
            if node.type == "short_var_declaration":
                block.cells[text(target)] = value
            elif symbol:
                self._assign(target, self.combine(symbol, self.value(target, block), value), block)
            else:
                self._assign(target, value, block)

    def _assign(self, target: Node, value: Object, block: BlockScope) -> None:
        if cell := text(target) != "_" and self.cell(target, block):
            self.progress.store(cell.holder, cell.key, value)

    def _return(self, node: Node, block: BlockScope) -> StatementEnd:
        values = [self.value(result, block) for given in parts(node) for result in parts(given)]
        names = () if values else self.activation.result_names
        values += [(block.declaring(name) or block).cells.get(name) for name in names]
        self.activation.results.append(values[0] if len(values) == 1 else tuple(values))
        return StatementEnd.RETURN

    def _if(self, node: Node, block: BlockScope) -> StatementEnd:
        child = node.child_by_field_name
        self.progress.variable_read = ""
        self.run(child("initializer"), block)
        holds = self.truth(child("condition"), block)
        then, otherwise = child("consequence"), child("alternative")
        if holds is None and (test := _ERROR_TEST.fullmatch(text(child("condition")))):
            holds = test["operator"] == "="
        if holds is None and _gives_up(then):
            holds = False
        if holds is None:
            branches = (lambda: self.run(then, block), lambda: self.run(otherwise, block))
            return self._in_doubt(text(child("condition")), branches)
        if not holds and self.progress.variable_read:
            outer, self.activation = self.activation, Activation()
            with self.progress.aside(f"with {self.progress.variable_read} set"):
                self.run(then, block)
            self.activation = outer
        return self.run(then if holds else otherwise, block)

    def _in_doubt(
        self, condition: str, branches: Iterable[Callable[[], StatementEnd]]
    ) -> StatementEnd:
        """Walk branches of which one runs. If one may jump, what follows stays in doubt."""
        before, jumps_before = len(self.progress.doubts), self.activation.jumps_in_doubt
        self.progress.doubt(f"depending on `{' '.join(condition.split())}`")
        jumps = [branch() for branch in branches]
        self.activation.jumps_in_doubt += any(jumps)
        if self.activation.jumps_in_doubt == jumps_before:
            del self.progress.doubts[before:]
        return min(jumps)

    def _switch(self, node: Node, block: BlockScope) -> StatementEnd:
        child = node.child_by_field_name
        self.run(child("initializer"), block)
        subject = self.value(child("value"), block) if child("value") else True
        block.cells.update((text(alias), subject) for alias in parts(child("alias")))
        possible: list[Node | None] = []
        for case in (part for part in parts(node) if part.type in ("expression_case", "type_case")):
            labels = parts(case.child_by_field_name("value"))
            matches = [equal(subject, self.value(label, block)) for label in labels] or [None]
            possible += [case] if any(match is not False for match in matches) else []
            if any(matches):
                break
        else:
            possible.append(next((p for p in parts(node) if p.type == "default_case"), None))
        branches = [lambda case=case: self._case(case, block) for case in possible]
        if len(branches) == 1:
            return branches[0]()
        return self._in_doubt(text(child("value")) or "switch", branches)

    def _case(self, case: Node | None, block: BlockScope) -> StatementEnd:
        return self._sequence(parts(case), block.inner())

    def _loop(self, node: Node, block: BlockScope) -> StatementEnd:
        before, results_before = len(self.progress.doubts), len(self.activation.results)
        *head, body = parts(node)
        for turn in self._turns(head[0] if head else None, block):
            jump = self.run(body, turn)
            if jump is StatementEnd.RETURN and len(self.progress.doubts) == before:
                return jump
            if jump >= StatementEnd.BREAK:
                break
        if len(self.activation.results) == results_before:
            del self.progress.doubts[before:]
        else:
            self.activation.jumps_in_doubt += 1
        return StatementEnd.NONE

    def _turns(self, head: Node | None, block: BlockScope) -> Iterable[BlockScope]:
        """A block for each turn of a loop. One turn in doubt stands for an unknown number."""
        child = head.child_by_field_name if head else lambda _: None
        if head and head.type == "range_clause":
            names = [text(name) for name in parts(child("left"))]
            entries, is_whole = _entries(self.value(child("right"), block))
            for entry in entries:
                yield BlockScope(
                    dict(zip(names, entry, strict=False)), file=block.file, outer=block
                )
            if is_whole:
                return
            block.cells.update(dict.fromkeys(names))
        else:
            self.run(child("initializer"), block)
            condition = child("condition") if head and head.type == "for_clause" else head
            while holds := self.truth(condition, block):
                yield block
                self.run(child("update"), block)
            if holds is not None:
                return
        self.progress.doubt(f"depending on `for {' '.join(text(head).split())}`")
        yield block.inner()


def _entries(whole: Object) -> tuple[list[tuple[Object, Object]], bool]:
    """The known keys and values of a slice or map, and whether they are all."""
    whole = plain(whole)
    if isinstance(whole, MapValue):
        return list(whole.cells.items()), not whole.is_open
    items = items_of(whole)
    return [(index, copied(item)) for index, item in enumerate(items or ())], items is not None


def _gives_up(branch: Node | None) -> bool:
    statements = parts(branch)
    while statements and statements[-1].type == "statement_list":
        statements = parts(statements[-1])
    return bool(statements and _GIVES_UP.match(text(statements[-1])))
