"""The commit graph with its messages, read in one command and extended from build to build."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ingest.cache import digest
from ingest.git.messages import Message, read_message
from ingest.git.repository import Repository
from ingest.runtime import Runtime


@dataclass(frozen=True, slots=True)
class LogEntry:
    sha: str
    parents: tuple[str, ...]
    authored: int
    committed: int
    """Seconds since 1970, like `authored`."""
    message: Message


@dataclass(frozen=True, slots=True)
class _Log:
    tips: tuple[str, ...] = ()
    entries: tuple[LogEntry, ...] = ()


def read_log(
    repository: Repository, tips: Collection[str], floor: str | None, runtime: Runtime
) -> tuple[LogEntry, ...]:
    """Every commit that `tips` hold and `floor` does not, children before their parents.

    Commits that only the tips of an earlier build held may be among them.
    """
    shelf = runtime.cache.shelf("log", _Log, __name__, "ingest.git.messages")
    # A commit never changes, but a shallow clone shows more of its parents once it is deepened.
    key = digest(str(repository.path), floor or "", *sorted(repository.shallow))
    known = shelf.get([key]).get(key, _Log())
    seen = {entry.sha for entry in known.entries}
    new_tips = sorted(set(tips) - seen - set(known.tips))
    if not new_tips:
        return known.entries
    revs = [*new_tips, *(f"^{sha}" for sha in (*known.tips, floor) if sha)]
    new = (entry for entry in log_entries(repository, revs) if entry.sha not in seen)
    log = _Log((*known.tips, *new_tips), (*new, *known.entries))
    shelf.put({key: log})
    return log.entries


def log_entries(repository: Repository, revs: list[str], *options: str) -> Iterator[LogEntry]:
    """The commits that `git rev-list` lists for these revs and options."""
    # rev-list, unlike log, heeds none of the user's settings for showing commits.
    output = repository.text(
        "rev-list",
        "--ignore-missing",
        "--topo-order",
        "--encoding=UTF-8",
        "--format=%at %ct %P%n%B%x00",
        "--stdin",
        *options,
        stdin=revs,
    )
    for record in output.split("\0\n")[:-1]:
        header, fields, text = record.split("\n", 2)
        authored, committed, *parents = fields.rstrip().split(" ")
        sha = header.removeprefix("commit ")
        yield LogEntry(
            sha, tuple(parents), int(authored or 0), int(committed or 0), read_message(text)
        )
