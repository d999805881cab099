"""Options that several commands share."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

DEFAULT_FOLDER = Path("build")


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


Completer = Callable[[typer.Context, str], list[str]]


def option(metavar: str, text: str, complete: Completer | None = None) -> object:
    return typer.Option(metavar=metavar, help=text, autocompletion=complete)


def argument(metavar: str, text: str, complete: Completer | None = None) -> object:
    return typer.Argument(metavar=metavar, help=text, autocompletion=complete)


FORMAT = typer.Option("--format", help="How to print the result.")
FormatOption = Annotated[Format, FORMAT]
KbOption = Annotated[
    Path, typer.Option("--kb", metavar="DIR", help="The folder that `kb build` wrote.")
]
ReleaseOption = Annotated[str | None, option("R", "A release (v1.24.2) or minor (1.24).")]
RulesOption = Annotated[
    list[Path] | None, option("DIR", "A folder of your own rule files. Repeatable.")
]
ObservationsOption = Annotated[
    list[Path] | None, option("PATH", "A result file of `kb observe`, or a folder. Repeatable.")
]
CacheOption = Annotated[
    Path | None,
    typer.Option(
        "--cache",
        metavar="DIR",
        envvar="KB_CACHE",
        help="Where to keep clones and results between runs. Default: your user cache folder.",
    ),
]
JobsOption = Annotated[
    int | None, typer.Option("--jobs", min=1, help="Worker processes. Default: all cores.")
]
