"""How every value shows itself in a REPL, a notebook and pandas."""

import dataclasses
from collections.abc import Callable, Iterable
from enum import Enum
from html import escape
from typing import Any, TypeVar

T = TypeVar("T")

_WIDTH = 88
_ROWS_SHOWN = 20
_NAMES_SHOWN = 4


class Value:
    """Base of kb's frozen dataclasses: one line as a repr, a table in Jupyter."""

    __slots__ = ()

    def summary(self) -> str:
        """The value in a few words."""
        return " ".join(brief(value) for _, value in _fields(self)[:4])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {shorten(self.summary(), 2 * _WIDTH)}>"

    def _repr_html_(self) -> str:
        rows = (_row("td", [name, brief(value)]) for name, value in _fields(self))
        return f"<table><caption>{type(self).__name__}</caption>{''.join(rows)}</table>"


class Rows(list[T]):
    """A list of values that prints one per line. `pandas.DataFrame(rows)` takes it as it is."""

    def __repr__(self) -> str:
        lines = [repr(row) for row in self[:_ROWS_SHOWN]]
        return "[" + ",\n ".join([*lines, *self._rest(str)]) + "]"

    def _repr_html_(self) -> str | None:
        if not self or not dataclasses.is_dataclass(self[0]):
            return None
        head = _row("th", (name for name, _ in _fields(self[0])))
        body = (_row("td", (brief(v) for _, v in _fields(row))) for row in self[:_ROWS_SHOWN])
        return "".join(["<table>", head, *body, "</table>", *self._rest("<p>{}</p>".format)])

    def _rest(self, wrap: Callable[[str], str]) -> list[str]:
        hidden = len(self) - _ROWS_SHOWN
        return [wrap(f"... and {hidden} more")] if hidden > 0 else []


def shorten(text: str, width: int = _WIDTH) -> str:
    """The text on one line, cut to `width`."""
    line = " ".join(text[: 4 * width].split())
    return line if len(line) <= width else f"{line[: width - 1]}…"


def a_few(names: Iterable[str]) -> str:
    """The first few names in order, and how many more there are."""
    ordered = sorted(names)
    shown, rest = ordered[:_NAMES_SHOWN], ordered[_NAMES_SHOWN:]
    return ", ".join(shown) + (f" and {len(rest)} more" if rest else "")


def brief(value: object) -> str:
    """Any field of a value, in one short line."""
    if isinstance(value, Value):
        return shorten(value.summary())
    if isinstance(value, tuple | list):
        return shorten(", ".join(map(brief, value[:_ROWS_SHOWN])))
    if isinstance(value, Enum):
        return str(value.value)
    return "" if value is None else shorten(str(value))


def _fields(value: Any) -> list[tuple[str, object]]:
    return [(field.name, getattr(value, field.name)) for field in dataclasses.fields(value)]


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
