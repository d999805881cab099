"""The subcommands of kubectl and kubeadm, named in full: `kubeadm config migrate`."""

from collections.abc import Iterator, Mapping, Sequence

from ingest.declarations.reader import Declarations
from ingest.declarations.records import CliCommand
from kb.kinds.shared.commands import first_gap
from kb.kinds.shared.kind import SubjectKind
from kb.kinds.shared.lookup import by_any_name
from kb.kinds.shared.values import known_values
from kb.model.evidence import EvidenceSource
from kb.model.statements import Statement
from kb.model.subjects import Declaration, Subject


class SubcommandKind(SubjectKind):
    name = noun = "subcommand"
    title = "Subcommands"
    example = "'kubeadm config migrate'"

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        for command in code.commands.values():
            if command.name != command.program:
                values = known_values(
                    aliases=tuple(sorted(command.aliases)),
                    deprecated=command.deprecation is not None,
                    hidden=command.hidden,
                    only=command.condition,
                )
                yield Declaration(
                    Subject(self.name, command.name, command.program),
                    values,
                    command.place,
                    command.help,
                    aliases=tuple(_spellings(command, code.commands))[1:],
                    deprecation=command.deprecation or "",
                )

    def unfollowed(self, code: Declarations) -> Mapping[str, Sequence[str]]:
        gaps: dict[str, list[str]] = {}
        for command in code.commands.values():
            gaps.setdefault(command.program, []).extend(command.subcommand_gaps)
        return gaps

    def gap(self, code: Declarations, owner: str) -> str | None:
        if not any(owner.partition(" ")[0] in ("", known) for known in code.commands):
            return f"kb did not find where {owner or 'any program'} starts"
        gaps = {name: command.subcommand_gaps for name, command in code.commands.items()}
        return first_gap(gaps, owner, "subcommands")

    def as_declared(self, typed: str) -> str:
        return " ".join(typed.split())

    def find(self, statement: Statement, source: EvidenceSource) -> Sequence[Declaration]:
        return by_any_name(source, self.name).get(self.as_declared(statement.term), ())


def _spellings(command: CliCommand, commands: Mapping[str, CliCommand]) -> Iterator[str]:
    """Every way to type a command, its name first. Each of its words may be an alias."""
    above, _, word = command.name.rpartition(" ")
    if not above:
        yield word
        return
    for start in _spellings(commands[above], commands):
        yield from (f"{start} {last}" for last in (word, *command.aliases))


KIND = SubcommandKind()
