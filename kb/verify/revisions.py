"""Name the code that was read, where a commit or another tag was taken for a release's own."""

import re
from dataclasses import replace

from ingest.git.tree import Tree
from ingest.git.trees import Trees
from ingest.releases import from_tag
from kb.model.findings import Finding


def naming_what_was_read(finding: Finding, trees: Trees) -> Finding:
    """Checks speak of a tree by the release that it stands for, which `--rev` may make untrue."""
    tree = trees.get(finding.checked_against or "")
    if tree is None or tree.release in (tagged := _tagged_releases(tree)):
        return finding
    read = tagged[-1] if tagged else f"commit {tree.commit[:10]}"
    at_release = re.compile(rf"(?<=\b[Aa]t ){re.escape(tree.release)}(?![.-]?\w)")
    message, count = at_release.subn(f"{read} (taken for {tree.release})", finding.message)
    if not count:
        message += f" kb took {read} for {tree.release}."
    return replace(finding, message=message, checked_against=read if tagged else tree.release)


def _tagged_releases(tree: Tree) -> list[str]:
    tags = (tag for tag, commit in tree.repository.tags.items() if commit == tree.commit)
    return list(filter(None, (from_tag(tag, mirror=tree.mirror is not None) for tag in tags)))
