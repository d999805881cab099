"""One program's start, from the packages that Go initialises to the parsing of its arguments."""

from collections.abc import Callable, Iterable, Sequence

from ingest.declarations.layout import parent
from ingest.declarations.linkage import linked
from ingest.declarations.records import CliCommand, CommandLine, Place
from ingest.declarations.startup.calls import CallWalker
from ingest.declarations.startup.cobra import ArgumentsParsed, CommandObject
from ingest.declarations.startup.code import TreeCode
from ingest.declarations.startup.listing import list_program
from ingest.declarations.startup.progress import OutOfStepsError
from ingest.go.source import specs
from ingest.go.syntax import text


def walk_program(
    name: str,
    start: tuple[str, str],
    early: Iterable[str],
    code: TreeCode,
    versions_of: Callable[[str], Sequence[str]],
) -> CommandLine:
    """`start` is a package and a function; `early` are the packages that may have flags before."""
    folder, function = start
    walker = CallWalker(code, versions_of)
    try:
        _initialise(walker, early)
        entry = walker.global_cell(folder, function).target
        root = walker.invoke(entry, []) if entry else _assembled(walker, folder)
    except ArgumentsParsed as parsed:
        root = parsed.root
    except (OutOfStepsError, RecursionError):
        root = None
    lacking = (f"{path} (the clone lacks it)" for path in sorted(code.lacking))
    gaps = [*walker.libraries.gaps, *lacking]
    if isinstance(root, CommandObject):
        return list_program(name, root, gaps)
    path = next((top.file.path for top in code.find(folder, function)), folder)
    lost = (*gaps, f"{function} in {path}")
    return CommandLine([CliCommand(name, Place(path, 1), flag_gaps=lost, subcommand_gaps=lost)])


def _assembled(walker: CallWalker, folder: str) -> CommandObject:
    """Before 1.20, kubectl's mirror has every command but the one that holds them together."""
    code = walker.code
    made = (
        walker.invoke(walker.global_cell(package, maker).target, [])
        for package in code.blobs
        if folder in (package, parent(package))
        for maker in code.command_makers(package)
    )
    commands = [command for command in made if isinstance(command, CommandObject)]
    nested = {child.place for command in commands for child in command.children}
    root = walker.libraries.command()
    root.children = {command: "" for command in commands if command.place not in nested}
    root.place = Place(folder, 1)
    root.gaps = root.persistent.gaps = {"the root command (it is not in this mirror)": None}
    return root


def _initialise(walker: CallWalker, folders: Iterable[str]) -> None:
    """Do what Go does before `main`, in the files that may define flags then."""
    code = walker.code

    def vendored_imports(folder: str) -> list[str]:
        return code.imports(folder) if folder.startswith("vendor/") else []

    in_order = (inner for folder in folders for inner in linked(folder, vendored_imports))
    for folder in dict.fromkeys(in_order):
        for file in code.with_early_flags(folder):
            for declaration in file.declarations(b"var", b"("):
                for spec in specs(declaration):
                    walker.global_cell(folder, text(spec.child_by_field_name("name")))
            walker.run_init(file)
