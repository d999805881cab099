"""What commits did to the source: their files, symbols and tests."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from ingest.git.diffs import FileChange, Pair, changed_files
from ingest.git.folders import folder_files
from ingest.git.repository import Repository
from ingest.go.edits import Edit, edits
from ingest.go.syntax import is_generated, is_hand_written
from ingest.go.tests import is_test_path
from ingest.runtime import Runtime, in_batches
from kb.link.guards import GoTestFile, callable_symbols, calling_tests, folder, touched_tests
from kb.model.code import Change, LinkedTest, Symbol
from kb.model.history import Commit

_COMMITS_PER_BATCH = 60
_COMMITS_PER_FETCH = 1500
_TEST_FILES_KEPT = 300


@dataclass(frozen=True, slots=True)
class _Plan:
    """The blobs behind one commit's `Change`, listed before any is read."""

    sha: str
    files: tuple[FileChange, ...]
    neighbours: Mapping[str, str]
    """The files of tests in the packages that it changed, with their blobs."""

    @property
    def go_files(self) -> list[FileChange]:
        return [file for file in self.files if is_hand_written(file.path)]

    @property
    def blobs(self) -> list[str]:
        return [*(blob for file in self.go_files for blob in file.blobs), *self.neighbours.values()]


def read_changes(
    repository: Repository, commits: Iterable[Commit], runtime: Runtime
) -> list[Change]:
    """The change of each commit, in the order given."""
    commits = list(commits)
    shelf = runtime.cache.shelf("changes", Change, __name__, "kb.link.guards", "ingest.go")
    pairs = {f"{c.base}..{c.sha}": (c.base, c.sha) for c in commits if c.base}
    known = {change.sha: change for change in shelf.get(pairs).values()}
    new = [pair for pair in pairs.values() if pair[1] not in known]
    bases = {sha: base for base, sha in new}
    for group in in_batches(new, _COMMITS_PER_FETCH):
        changes = _read_group(repository, group, runtime)
        known |= {change.sha: change for change in changes}
        # What could not be read may have been fetched by the next build.
        shelf.put({f"{bases[c.sha]}..{c.sha}": c for c in changes if not c.unchecked})
    lacking = ("the clone lacks the commit before it, or its folders",)
    return [known.get(commit.sha) or Change(commit.sha, unchecked=lacking) for commit in commits]


def changed_symbols(path: str, file_edits: Iterable[Edit]) -> list[Symbol]:
    """The symbols of one file's edits."""
    return [
        Symbol(path, edit.declaration.name, edit.declaration.kind, edit.change, edit.line)
        for edit in file_edits
        if edit.declaration.name != "_"
    ]


def _read_group(repository: Repository, pairs: Sequence[Pair], runtime: Runtime) -> list[Change]:
    batches = in_batches(pairs, _COMMITS_PER_BATCH)
    plans = list(runtime.map(partial(_plan_batch, repository), batches, "Listing changed files"))
    wanted = [[blob for plan in batch for blob in plan.blobs] for batch in plans]
    readable = set(repository.readable(blob for blobs in wanted for blob in blobs))
    work = [(batch, readable.intersection(b)) for batch, b in zip(plans, wanted, strict=True)]
    results = runtime.map(partial(_read_batch, repository), work, "Reading changes")
    return [change for batch in results for change in batch]


def _plan_batch(repository: Repository, pairs: Sequence[Pair]) -> list[_Plan]:
    plans = []
    with repository:
        for (_, sha), files in changed_files(repository, pairs).items():
            packages = {folder(f.path) for f in files if f.new and is_hand_written(f.path)}
            neighbours = {
                path: blob
                for package in sorted(packages)
                for path, blob in folder_files(repository, sha, package).items()
                if is_test_path(path) and is_hand_written(path)
            }
            plans.append(_Plan(sha, files, neighbours))
    return plans


def _read_batch(repository: Repository, work: tuple[Sequence[_Plan], set[str]]) -> list[Change]:
    plans, readable = work
    with repository:
        reader = _Reader(repository, readable)
        return [reader.change(plan) for plan in plans]


class _Reader:
    def __init__(self, repository: Repository, readable: set[str]) -> None:
        self._repository, self._readable = repository, readable
        # Neighbouring commits mostly see the same versions of a package's tests.
        self._test_file = lru_cache(_TEST_FILES_KEPT)(self._read_test_file)

    def change(self, plan: _Plan) -> Change:
        symbols: list[Symbol] = []
        test_edits: dict[str, dict[str, list[Edit]]] = defaultdict(dict)
        lacking = []
        for file in plan.go_files:
            old, new = self._read(file.old), self._read(file.new)
            if old is None or new is None:
                lacking.append(file.path)
            elif is_generated(source=new or old):
                continue
            elif not is_test_path(file.path):
                symbols += changed_symbols(file.path, edits(old, new))
            elif file.path in plan.neighbours:
                test_edits[folder(file.path)][file.path] = edits(old, new)
        packages: dict[str, dict[str, GoTestFile]] = defaultdict(dict)
        for path, blob in plan.neighbours.items():
            if test_file := self._test_file(path, blob):
                packages[folder(path)][path] = test_file
            else:
                lacking.append(path)
        touched, calling = _tests(packages, test_edits, callable_symbols(symbols))
        return Change(
            sha=plan.sha,
            files=tuple(file.path for file in plan.files),
            symbols=tuple(symbols),
            tests=touched,
            calling_tests=calling,
            unchecked=tuple(f"the clone lacks the content of {p}" for p in dict.fromkeys(lacking)),
        )

    def _read(self, blob: str | None) -> bytes | None:
        """Empty for a file that is not there; None for one whose content the clone lacks."""
        if blob is None:
            return b""
        contents = self._repository.stream([blob] if blob in self._readable else [])
        return next((content for _, content in contents), None)

    def _read_test_file(self, path: str, blob: str) -> GoTestFile | None:
        source = self._read(blob)
        return None if source is None else GoTestFile(path, source)


def _tests(
    packages: Mapping[str, Mapping[str, GoTestFile]],
    test_edits: Mapping[str, Mapping[str, Sequence[Edit]]],
    symbols: Sequence[Symbol],
) -> tuple[tuple[LinkedTest, ...], tuple[LinkedTest, ...]]:
    """The tests that a commit touched, and the others that call its symbols."""
    touched: list[LinkedTest] = []
    calling: list[LinkedTest] = []
    for package, files in packages.items():
        touched += touched_tests(test_edits.get(package, {}), files, symbols)
        calling += calling_tests(files.values(), [s for s in symbols if folder(s.path) == package])
    known = {(test.path, test.name) for test in touched}
    return tuple(touched), tuple(test for test in calling if (test.path, test.name) not in known)
