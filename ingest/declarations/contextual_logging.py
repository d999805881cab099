"""The packages that must log through a context's logger, by the linter's configuration."""

import re
from collections.abc import Iterator

from ingest.declarations.layout import folder_of_import
from ingest.declarations.records import Place
from ingest.git.tree import Tree

_CONFIGURATION = "hack/logcheck.conf"
# contextual k8s.io/kubernetes/pkg/kubelet/status/.*
_ENFORCED = re.compile(r"contextual (k8s\.io/[\w./-]+?)/?\.\*")


def read_contextual_packages(tree: Tree) -> Iterator[tuple[str, Place]]:
    """Each folder in and below which the linter allows no other logging."""
    lines = (tree.read(_CONFIGURATION) or b"").decode(errors="replace").splitlines()
    for number, line in enumerate(lines, start=1):
        enforced = _ENFORCED.fullmatch(line.strip())
        if enforced and (folder := folder_of_import(enforced[1])):
            yield folder, Place(_CONFIGURATION, number)
