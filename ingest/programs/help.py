"""The output of `--help`: a command's own flags, its subcommands and the feature gates it names."""

import re
from contextlib import suppress
from dataclasses import dataclass
from json import loads

from ingest.declarations.pflag import starts_as_deprecated

# "  -v, --v Level     number for the log level verbosity", as pflag prints a flag
_PFLAG = re.compile(
    r"""
    (?:\ \ -\w,|\ {5})\ (?P<name>--[\w.-]+)
    (?P<type>(?:\ \S+?)*?) (?:\[=\S*\])?
    (?:\ {2,}(?P<text>.*))?
    """,
    re.VERBOSE,
)
# "    -l, --selector='': Selector to filter on", as kubectl does
_KUBECTL_FLAG = re.compile(r" +(?:-\w, )?(?P<name>--[\w.-]+)=(?P<default>.*?):(?: (?P<text>.*))?")
_HEADING = re.compile(r"(?P<title>[A-Z][\w ()/-]*):")
_SUBCOMMAND = re.compile(r"  (?P<name>[a-z][\w-]*)(?: +(?P<text>\S.*))?")
_OWN_FLAGS = re.compile(r"(?!Global Flags).*(?:[Ff]lags|[Oo]ptions)(?: can be passed .*)?")
_DEPRECATION = re.compile(r" \(DEPRECATED: .*\)\Z", re.DOTALL)
_DEFAULT = re.compile(r" \(default (?!.* \(default )(?P<value>.*)\)\Z", re.DOTALL)
# "kube:NodeSwap=true|false (BETA - default=true)"
_GATE = re.compile(r"(\w+)=true\|false \((?:([A-Z]+) - )?default=(true|false)\)")
_GATE_GROUPS = ("AllAlpha", "AllBeta")
# pflag leaves out a default that is its type's zero. A flag with no type is a switch.
_ZEROS = {"": "false", "string": "", "strings": "", "duration": "0s"}
_NUMBER = re.compile(r"(?:u?int|float)\d*")


@dataclass(frozen=True, slots=True)
class ListedFlag:
    name: str
    default: str | None
    """None when the help does not show it. A list's items are joined by commas."""
    deprecated: bool
    text: str


@dataclass(frozen=True, slots=True)
class ListedGate:
    name: str
    stage: str
    """As programs print it: ALPHA, BETA, DEPRECATED, or nothing for GA."""
    enabled: bool


@dataclass(frozen=True, slots=True)
class HelpPage:
    flags: tuple[ListedFlag, ...]
    """Without those that it inherits, which are on its parent's page."""
    subcommands: dict[str, str]
    """Each with its one-line description."""
    gates: tuple[ListedGate, ...]


def read_help(text: str) -> HelpPage:
    flags: list[ListedFlag] = []
    subcommands: dict[str, str] = {}
    for title, lines in _sections(text):
        if _OWN_FLAGS.fullmatch(title):
            flags += _flags(lines)
        elif "Commands" in title and "plugins" not in title:
            matches = filter(None, map(_SUBCOMMAND.fullmatch, lines))
            subcommands |= {match["name"]: match["text"] or "" for match in matches}
    gates = (ListedGate(name, stage, on == "true") for name, stage, on in _GATE.findall(text))
    return HelpPage(
        tuple(flags), subcommands, tuple(gate for gate in gates if gate.name not in _GATE_GROUPS)
    )


def _sections(text: str) -> list[tuple[str, list[str]]]:
    sections: list[tuple[str, list[str]]] = [("", [])]
    for line in map(str.rstrip, text.splitlines()):
        if heading := _HEADING.fullmatch(line):
            sections.append((heading["title"], []))
        else:
            sections[-1][1].append(line)
    return sections


def _flags(lines: list[str]) -> list[ListedFlag]:
    entries: list[tuple[re.Match[str], list[str]]] = []
    for line in lines:
        if match := _KUBECTL_FLAG.fullmatch(line) or _PFLAG.fullmatch(line):
            entries.append((match, [match["text"] or ""]))
        elif entries and line[:1].isspace():
            entries[-1][1].append(line)
    return [_flag(match, " ".join(" ".join(text).split())) for match, text in entries]


def _flag(match: re.Match[str], text: str) -> ListedFlag:
    text, deprecations = _DEPRECATION.subn("", text)
    default: str | None
    if match.re is _KUBECTL_FLAG:
        default = _unquoted(match["default"])
    elif shown := _DEFAULT.search(text):
        text, default = text[: shown.start()], _unquoted(shown["value"])
    else:
        kind = match["type"].strip()
        default = "0" if _NUMBER.fullmatch(kind) else _ZEROS.get(kind)
    return ListedFlag(
        match["name"], default, bool(deprecations) or starts_as_deprecated(text), text
    )


def _unquoted(value: str) -> str:
    """
    >>> [_unquoted(value) for value in ('"a\\\\"b"', "'text'", "[a,b]", "5m0s")]
    ['a"b', 'text', 'a,b', '5m0s']
    """
    if value.startswith('"'):
        with suppress(ValueError):
            return str(loads(value))
    return value[1:-1] if value[:1] + value[-1:] in ("''", "[]") else value
