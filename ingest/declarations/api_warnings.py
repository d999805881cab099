"""What the API server warns of when a pod or a volume uses something that is on its way out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ingest.declarations.deprecation import replacement_in
from ingest.declarations.records import Place
from ingest.declarations.selected_files import read_selected
from ingest.git.tree import Tree
from ingest.runtime import Runtime

_FILES = ("pkg/api/pod/warnings.go", "pkg/api/node/util.go", "pkg/api/persistentvolume/util.go")
# `beta.kubernetes.io/os`: `deprecated since v1.14; ...`, or the same as `key:` and `message:`
_IN_TABLE = re.compile(
    r"`(?P<name>\S+\.io/\S+)`[:,]\s+(?:prefix:.*\s+)?(?:message: )?`(?P<text>.*)`"
)
# Sprintf("%s: deprecated in v1.25, non-functional in v1.26+", path.Child("glusterfs")))
# Sprintf(`%s: non-functional in v1.27+; ...`, path.Key(api.SeccompPodAnnotationKey)))
_IN_CALL = re.compile(
    r"""
    Sprintf\( ["`] %s:\ (?P<text> (?:deprecated|non-functional)\ .*? ) ["`], \ \w+\.
    .* (?:" | Key\(api\.) (?P<name>\w+) (?:" | \+[\w.]+)? \)\)\)
    """,
    re.VERBOSE,
)
_DEPRECATED_IN = re.compile(r"deprecated (?:in|since) v(\d+\.\d+)")
_IGNORED_FROM = re.compile(r"non-functional in v(\d+\.\d+)")


@dataclass(frozen=True, slots=True)
class ApiWarning:
    name: str
    """A label's key, the Go name of such a key, or the field of a kind of volume."""
    deprecated_in: str | None
    ignored_from: str | None
    """The minor from which it has no effect. That may be yet to come."""
    replacement: str | None
    place: Place


def read_api_warnings(tree: Tree, runtime: Runtime) -> Iterator[ApiWarning]:
    files = read_selected(tree, _FILES, _api_warnings, list[tuple[str, str, int]], runtime)
    for path, warnings in files.items():
        for name, text, line in warnings:
            deprecated, ignored = _DEPRECATED_IN.search(text), _IGNORED_FROM.search(text)
            minors = deprecated and deprecated[1], ignored and ignored[1]
            yield ApiWarning(name, *minors, replacement_in(text), Place(path, line))


def _api_warnings(source: bytes) -> list[tuple[str, str, int]]:
    code = source.decode(errors="replace")
    return [
        (found["name"], found["text"], code.count("\n", 0, found.start()) + 1)
        for found in (*_IN_TABLE.finditer(code), *_IN_CALL.finditer(code))
    ]
