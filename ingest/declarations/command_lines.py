"""What a tree's programs accept: the walks of their start-up code, completed by what files say."""

from collections.abc import Iterable
from dataclasses import replace

from ingest.declarations.layout import is_program
from ingest.declarations.records import CommandLine, Flag
from ingest.declarations.startup.programs import TreePrograms


def read_command_lines(programs: TreePrograms, in_files: Iterable[Flag]) -> CommandLine:
    """`in_files` are the flags as each file defines them, with a component guessed from its path.

    They stand in for a program without a `main`, and for a library in a tree without programs.
    """
    whole = CommandLine()
    for program in programs.command_lines():
        whole.commands += program.commands
        whole.flags += program.flags
        whole.lacking += program.lacking
    defaults: dict[object, set[str | None]] = {}
    unwalked = []
    for flag in in_files:
        defaults.setdefault((flag.name, flag.place), set()).add(flag.default)
        owner = flag.component.partition(" ")[0]
        if owner not in programs.starts and (is_program(owner) or not programs.starts):
            unwalked.append(flag)
    for position, flag in enumerate(whole.flags):
        known = defaults.get((flag.name, flag.place), ())
        if flag.default is None and len(known) == 1:
            whole.flags[position] = replace(flag, default=next(iter(known)))
    whole.flags += unwalked
    return whole
