"""Subresources, such as `pods/resize`: the keys under which the API server files their storage."""

import re
from collections.abc import Iterator

from ingest.declarations.layout import may_declare
from ingest.declarations.records import Place
from ingest.declarations.selected_files import read_selected
from ingest.declarations.served_apis import SERVER_FILES
from ingest.git.tree import Tree
from ingest.go.outline import line_at
from ingest.runtime import Runtime

# `resource := "pods"` and after it `storage[resource+"/log"] =`. Older releases spell the key out:
# `storage["pods/log"] =`, or `"pods/log": podStorage.Log` in a map.
_STORAGE_KEY = re.compile(
    rb"""
    ^\t+ (?: (?:if[ ])? resource[ ]:?=[ ]"(?P<current>\w+)"
           | (?:\w+\[)? (?: resource\+" | "(?P<resource>\w+) ) /(?P<last>\w+)" (?:\][ ]=|:)[ ] )
    """,
    re.VERBOSE | re.MULTILINE,
)


def read_subresources(tree: Tree, runtime: Runtime) -> Iterator[tuple[str, Place]]:
    """Each subresource, once for each group version that has it, whether or not that is on."""
    paths = filter(may_declare, filter(SERVER_FILES.fullmatch, tree.files()))
    for path, found in read_selected(tree, paths, _storage_keys, dict[str, int], runtime).items():
        yield from ((name, Place(path, line)) for name, line in found.items())


def _storage_keys(source: bytes) -> dict[str, int]:
    found: dict[str, int] = {}
    current = b""
    for key in _STORAGE_KEY.finditer(source):
        if key["current"]:
            current = key["current"]
        elif resource := key["resource"] or current:
            name = b"/".join((resource, key["last"])).decode().lower()
            found.setdefault(name, line_at(source, key.start()))
    return found
