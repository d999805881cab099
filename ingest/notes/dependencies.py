"""The lines of a Dependencies section."""

import re

from ingest.notes.records import DependencyChange, Source

# github.com/google/cadvisor: [v0.43.0 → v0.43.1](https://...), k8s.io/utils: 6203023
_MODULE = re.compile(
    r"""
    (?P<module>[\w-]+\.[\w./~-]+):\ \[?
    (?P<first>v[0-9][\w.+-]*|[0-9a-f]{7,40})
    (?:\ (?:→|->|=>)\ (?P<second>[\w.+-]+))?
    (?:\]\(\S*\))?
    """,
    re.VERBOSE,
)


def read_dependency(
    text: str, heading: str, release: str | None, source: Source
) -> DependencyChange | None:
    """The change that a bullet under "Added", "Changed" or "Removed" states, if it states one."""
    match = _MODULE.fullmatch(text)
    if not match:
        return None
    old, new = match["first"], match["second"]
    if not new and heading.lower() != "removed":
        old, new = None, old
    return DependencyChange(release, match["module"], old, new, source)
