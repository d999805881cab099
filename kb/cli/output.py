"""Printing results. Text from notes and commits stays text: it is never markup or an escape."""

import re
import sys
from collections.abc import Iterable, Sequence

import msgspec
from rich.console import Console
from rich.table import Table
from rich.text import Text

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_STYLES = {
    **dict.fromkeys(("error", "violated", "contradicted", "no"), "bold red"),
    **dict.fromkeys(("warning", "superseded", "cannot tell"), "bold yellow"),
    **dict.fromkeys(("holds", "confirmed", "yes"), "bold green"),
    **dict.fromkeys(("info", "absent", "retired", "exists", "unchecked"), "dim"),
}


def plain(text: str) -> str:
    """The text with the characters that steer a terminal made harmless."""
    return _CONTROL.sub("\ufffd", text)


def verdict(word: str) -> tuple[str, str]:
    """A verdict or severity with its colour, as a part for `say`."""
    return str(word), _STYLES.get(word, "")


def say(*parts: str | tuple[str, str], err: bool = False) -> None:
    """Print one line from parts: text, or text with a Rich style that only a terminal gets."""
    stream = sys.stderr if err else sys.stdout
    pairs = [(plain(p), "") if isinstance(p, str) else (plain(p[0]), p[1]) for p in parts]
    if stream.isatty():
        Console(file=stream).print(Text.assemble(*pairs), soft_wrap=True)
    else:
        print("".join(text for text, _ in pairs), file=stream)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Columns in a terminal; in a pipe, one tab-separated line for each row."""
    cells = [[plain(" ".join(cell.split())) for cell in row] for row in rows]
    if not sys.stdout.isatty():
        sys.stdout.writelines("\t".join(row) + "\n" for row in cells)
    elif cells:
        table = Table(*header, box=None, pad_edge=False)
        for row in cells:
            table.add_row(*(Text(*verdict(cell)) for cell in row))
        Console().print(table)


def print_json(value: object) -> None:
    """Print dataclasses, or lists and dicts of them, as JSON."""
    print(msgspec.json.format(msgspec.json.encode(value)).decode())
