"""The types of keys that a rule's Go parts and its live parts share."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from ingest import releases
from kb.model.rules import Cell

Name = Annotated[str, Meta(pattern=r"\A[a-z0-9][a-z0-9-]{0,63}\Z")]
Identifier = Annotated[str, Meta(pattern=r"\A[A-Za-z_][A-Za-z0-9_]*\Z")]
Text = Annotated[str, Meta(min_length=1)]
Inputs = dict[Identifier, Annotated[tuple[Cell, ...], Meta(min_length=1)]]
FirstReleases = str | tuple[str, ...]
"""When a change arrived: its first release on each branch that got it."""

Fault = tuple[str, str]
"""A key, and what is wrong with it."""


class RuleSection(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


def listed(value: str | tuple[str, ...]) -> tuple[str, ...]:
    """The values of a key that takes one or several."""
    return (value,) if isinstance(value, str) else value


def first_release_faults(firsts: FirstReleases, key: str) -> Iterator[Fault]:
    for release in listed(firsts):
        if releases.canonical(release) is None:
            yield key, f"expected a release such as v1.24.0, got {release!r}"
