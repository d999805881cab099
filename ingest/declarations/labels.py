"""Well-known labels, annotations and taints: the keys under Kubernetes' own domains."""

import re
from dataclasses import dataclass

from ingest.declarations.api_warnings import read_api_warnings
from ingest.declarations.deprecation import replacement_in, says_deprecated
from ingest.declarations.index import Index
from ingest.declarations.records import Constant, Place
from ingest.declarations.selected_files import read_selected
from ingest.runtime import Runtime

WELL_KNOWN_KEY = re.compile(r"(?:[a-z0-9-]+\.)*(?:kubernetes|k8s)\.io/(?!v\d)[\w.-]*")
"""A key that ends in `/` is the start of many, such as one for each container."""

_KEY_CONSTANT = re.compile(r"label|annotation|^ann[A-Z]|taint|key", re.IGNORECASE)
_PUBLIC_API = "staging/src/k8s.io/api/"
# Their annotations went on working when the providers moved to repositories of their own.
_CLOUD_PROVIDER = re.compile(r"legacy-cloud-providers/|cloudprovider/providers/")
# A constant with the comment above it.
_COMMENTED = re.compile(r"((?:^[ \t]*//.*\n)+)\s*(?:const )?(\w+)\b", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class WellKnownLabel:
    key: str
    deprecated: bool
    place: Place
    ignored_from: str | None = None
    """The minor from which, as the API server warns, it has no effect."""
    replacement: str | None = None
    deprecated_in: str | None = None


def read_labels(index: Index, runtime: Runtime) -> list[WellKnownLabel]:
    """The keys that the code of the tree at which the index stands has a name for."""
    constants: dict[str, Constant] = {}
    folders = (folder for folder in index.packages if not _CLOUD_PROVIDER.search(folder))
    for folder in sorted(folders, key=lambda f: (not f.startswith(_PUBLIC_API), f)):
        for constant in index.packages[folder].constants:
            key = constant.value
            if (
                ".io/" in key
                and WELL_KNOWN_KEY.fullmatch(key)
                and _KEY_CONSTANT.search(constant.go_name)
            ):
                constants.setdefault(key, constant)
    paths = {constant.place.path for constant in constants.values()}
    comments = read_selected(index.tree, paths, _deprecating_comments, dict[str, str], runtime)
    labels = {}
    for key, constant in constants.items():
        comment = comments.get(constant.place.path, {}).get(constant.go_name, "")
        deprecated = bool(comment) or constant.go_name.startswith("Deprecated")
        labels[key] = WellKnownLabel(
            key, deprecated, constant.place, replacement=replacement_in(comment)
        )
    keys = {constant.go_name: key for key, constant in constants.items()}
    for warning in read_api_warnings(index.tree, runtime):
        if WELL_KNOWN_KEY.fullmatch(key := keys.get(warning.name, warning.name)):
            place = labels[key].place if key in labels else warning.place
            labels[key] = WellKnownLabel(
                key, True, place, warning.ignored_from, warning.replacement, warning.deprecated_in
            )
    return list(labels.values())


def _deprecating_comments(source: bytes) -> dict[str, str]:
    found = _COMMENTED.findall(source.decode(errors="replace"))
    comments = ((name, re.sub(r"(?m)^\s+", "", comment)) for comment, name in found)
    return {name: comment for name, comment in comments if says_deprecated(comment)}
