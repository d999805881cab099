"""Stand-ins for cobra's commands, and for the package-level names of cobra, pflag and `flag`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ingest.declarations.pflag import argument_roles
from ingest.declarations.records import Place
from ingest.declarations.startup.flagsets import FlagObject, FlagSetObject
from ingest.declarations.startup.objects import (
    ZERO,
    Cells,
    GoFunction,
    LibraryObject,
    Native,
    Object,
    equal,
    plain,
)
from ingest.declarations.startup.progress import WalkProgress
from ingest.declarations.values import GAP

_COBRA, _PFLAG, _GO_FLAG = "github.com/spf13/cobra", "github.com/spf13/pflag", "flag"


class ArgumentsParsed(Exception):
    """The program has all its flags. `root` is its command; without cobra, one that stands in."""

    def __init__(self, root: "CommandObject") -> None:
        self.root = root


@dataclass(eq=False, kw_only=True)
class CommandObject(LibraryObject):
    """Its cells are the fields of `cobra.Command`, such as `Use`, `Aliases` and `Hidden`."""

    libraries: "CommandLineLibraries"
    place: Place
    own: FlagSetObject
    persistent: FlagSetObject
    children: dict["CommandObject", str] = field(default_factory=dict)
    """Each subcommand, with the condition under which it is there, if any."""
    gaps: dict[str, None] = field(default_factory=dict)
    """The calls that may have added other subcommands."""

    @property
    def name(self) -> str | None:
        use = plain(self.cells.get("Use"))
        word = use.partition(" ")[0] if isinstance(use, str) else GAP
        return None if GAP in word else word

    def method(self, name: str) -> Native | None:
        match name:
            case "Flags" | "LocalFlags":
                return lambda *_: self.own
            case "PersistentFlags":
                return lambda *_: self.persistent
            case "Flag":
                return self.own.lookup
            case "AddCommand":
                return self._add
            case "Name":
                return lambda *_: self.name
            case "Commands":
                return lambda *_: None if self.gaps else list(self.children)
            case "HasSubCommands":
                return lambda *_: None if self.gaps else "" in self.children.values()
            case "Execute" | "ExecuteC" | "ExecuteContext":
                return self._execute
        return None if name in self.cells or name in _COMMAND_FIELDS else lambda *_: None

    def _add(self, *commands: Object) -> None:
        doubt = self.libraries.progress.doubt_about(self)
        for command in commands:
            if isinstance(command, CommandObject) and command.name:
                self.children.setdefault(command, doubt.reason if doubt else "")
            elif not (doubt and doubt.is_aside):
                self.gaps[f"a command added in {self.libraries.progress.place.path}"] = None

    def _execute(self, *_: Object) -> None:
        """A command that turns cobra's parsing off, as the kubelet does, parses when it runs."""
        if equal(self.cells.get("DisableFlagParsing", ZERO), ZERO):
            self.persistent.add_all(self.libraries.global_flags.cells[_PFLAG])
            cells = {"Name": "help", "Shorthand": "h", "DefValue": "false"}
            self.persistent.add(FlagObject(cells, place=self.place, value_type="bool"))
        else:
            self.libraries.running = self
            self.libraries.invoke(self.cells.get("RunE") or self.cells.get("Run"), [self, None])
            self.own.note_gap("the command's own parsing")
        raise ArgumentsParsed(self)


# The fields that programs read before they have set them. Any other name is taken for a method.
_COMMAND_FIELDS = frozenset(
    {"Use", "Short", "Long", "Example", "Aliases", "Hidden", "Deprecated", "Annotations", "Args"}
    | {"Run", "RunE", "PersistentPreRun", "PersistentPreRunE", "SilenceUsage"}
)


class CommandLineLibraries:
    """Implements `FlagHost`."""

    def __init__(
        self, progress: WalkProgress, invoke: Callable[[Object, Sequence[Object]], Object]
    ) -> None:
        self.progress, self.invoke = progress, invoke
        self.global_flags = Cells({name: FlagSetObject(host=self) for name in (_PFLAG, _GO_FLAG)})
        """`CommandLine`, by the import path of its library."""
        self.running: CommandObject | None = None
        self.gaps: dict[str, None] = {}
        """The calls that defined a flag on an unknown set, which may be any command's."""
        self._has_commands = False

    def new(self, import_path: str, name: str) -> LibraryObject | None:
        if (import_path, name) == (_COBRA, "Command"):
            self._has_commands = True
            return self.command()
        if import_path in (_PFLAG, _GO_FLAG) and name == "FlagSet":
            return FlagSetObject(host=self)
        if import_path in (_PFLAG, _GO_FLAG) and name == "Flag":
            return FlagObject(place=self.progress.place)
        return None

    def member(self, import_path: str, name: str) -> Object:
        if import_path == _COBRA:
            return (lambda *_: None) if name != "Command" else None
        if import_path not in (_PFLAG, _GO_FLAG):
            return None
        match name:
            case "NewFlagSet":
                return lambda *_: FlagSetObject(host=self)
            case "PFlagFromGoFlag":
                return lambda flag=None, *_: flag.copy() if isinstance(flag, FlagObject) else None
        flags = self.global_flags.cells[import_path]
        return flags.method(name) if isinstance(flags, FlagSetObject) else None

    def parsed(self, flags: FlagSetObject) -> None:
        if self.running or not self._has_commands:
            root = self.running or self.command()
            root.own, root.persistent = flags, FlagSetObject(host=self)
            raise ArgumentsParsed(root)

    def not_followed(self, call: str, values: Sequence[Object]) -> None:
        """Note a gap in each command and flag set that an unknown function was given."""
        for value in values:
            if isinstance(value, CommandObject):
                value.own.note_gap(call)
            elif isinstance(value, FlagSetObject):
                value.note_gap(call)
        method = call.rpartition(".")[2]
        defines = argument_roles(method, len(values)) and isinstance(values[-1], str)
        visits = method == "VisitAll" and any(isinstance(value, GoFunction) for value in values)
        if defines or visits or method in ("AddFlag", "AddFlagSet", "AddCommand"):
            self.gaps[call] = None

    def command(self) -> CommandObject:
        own, persistent = FlagSetObject(host=self), FlagSetObject(host=self)
        place = self.progress.place
        return CommandObject(libraries=self, place=place, own=own, persistent=persistent)
