"""A line of a Dependencies section must give the version that the tree's go.mod has."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ingest.declarations.dependencies import forked_modules, read_dependencies
from ingest.declarations.records import Dependency
from ingest.git.tree import MissingObjectError, Tree
from ingest.notes.records import DependencyChange
from ingest.releases import minor, order
from kb.kinds.shared.values import same_version
from kb.model.findings import Finding, Severity, finding_id
from kb.model.locations import Location
from kb.model.value import a_few
from kb.verify.facts import Facts

CHECK = "dependency-version"


def check(facts: Facts) -> Iterator[Finding]:
    """A mirror is left out: its go.mod states the least version that its own module needs."""
    if facts.trees.mirror:
        return
    by_release: dict[str, list[DependencyChange]] = defaultdict(list)
    for file in facts.files:
        for change in file.dependencies:
            if change.release:
                by_release[change.release].append(change)
    noted = {heading.release for file in facts.files for heading in file.headings}
    of_a_vendor = []
    for release in sorted(facts.scope.intersection(by_release), key=order):
        tree = facts.trees.for_release(release)
        if tree is None or not _nothing_unseen(release, tree, noted):
            continue
        between = (r for r in by_release if order(release) < order(r) <= order(tree.release))
        changed = {change.module for r in between for change in by_release[r]}
        try:
            if forked_modules(tree):
                of_a_vendor.append(release)
            else:
                yield from _at_tree(
                    [c for c in by_release[release] if c.module not in changed], tree
                )
        except MissingObjectError:
            continue
    if of_a_vendor:
        facts.runtime.reporter.warn(
            f"{CHECK} is unchecked for {a_few(of_a_vendor)}: go.mod replaces a module with a "
            "fork, so its versions are a vendor's."
        )


def _nothing_unseen(release: str, tree: Tree, noted: set[str]) -> bool:
    """A later tree answers only for a final release, and only with the notes of all between."""
    if release == tree.release:
        return True
    patches = range(order(release).micro, order(tree.release).micro + 1)
    between = {"v{}.{}.{}".format(*minor(release), patch) for patch in patches}
    return not order(release).is_prerelease and between <= noted


def _at_tree(changes: Sequence[DependencyChange], tree: Tree) -> Iterator[Finding]:
    pins = {pin.name: pin for pin in read_dependencies(tree)[0] if pin.place.path == "go.mod"}
    for change in changes:
        # go.mod lists only some of the modules that a Dependencies section does.
        pin = pins.get(change.module)
        if pin and change.new and not same_version(change.new, pin.version):
            yield _finding(change, change.new, pin, tree)


def _finding(change: DependencyChange, version: str, pin: Dependency, tree: Tree) -> Finding:
    release = change.release or tree.release
    return Finding(
        id=finding_id(CHECK, release, change.module, version),
        check=CHECK,
        severity=Severity.ERROR if release == tree.release else Severity.WARNING,
        releases=(release,),
        prs=(),
        term=version,
        suggestion=pin.version,
        message=f"The Dependencies section gives {change.module} {version}, "
        f"but at {tree.release} go.mod has {pin.version}.",
        checked_against=tree.release,
        evidence=(Location(tree.rev, pin.place.path, pin.place.line),),
        sources=(change.source,),
    )
