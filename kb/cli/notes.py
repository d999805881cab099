"""`kb notes`: read release notes, and nothing else."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from ingest.errors import InputError
from ingest.notes.records import Entry, NotesFile
from kb.cli.options import CacheOption, Format, FormatOption, JobsOption, argument, option
from kb.cli.output import print_json, print_table, say


def notes(
    paths: Annotated[list[Path], argument("PATH...", "Files or folders of release notes.")],
    release: Annotated[
        str | None,
        option("R", "Show only this release (v1.24.2) or minor (1.24). It also names a draft's."),
    ] = None,
    output: FormatOption = Format.TEXT,
    cache: CacheOption = None,
    jobs: JobsOption = None,
) -> None:
    """Read changelogs, drafts, relnotes JSON or a distributor's notes, and list the notes.

    \b
    Examples:
      kb notes CHANGELOG/ --release 1.24
      kb notes draft.md --release v1.37.0 --format json
    """
    from ingest.notes.reader import read_paths
    from kb.cli.progress import open_runtime

    with open_runtime(cache, jobs) as runtime:
        files = read_paths(paths, release, runtime)
    releases = _selected(files, release)
    listed = [
        (entry, file)
        for file in files
        for entry in file.entries
        if release is None or entry.release in releases or _shipped(file) in releases
    ]
    if output is Format.JSON:
        print_json([_as_json(entry, file) for entry, file in listed])
    else:
        print_table(("Release", "PRs", "Section", "Note"), (_as_row(entry) for entry, _ in listed))
        say(f"Notes: {len(listed)}. Releases: {len(releases)}. Files: {len(files)}.", err=True)


def _shipped(file: NotesFile) -> str | None:
    return file.distribution.kubernetes if file.distribution else None


def _selected(files: Sequence[NotesFile], selector: str | None) -> set[str]:
    """The releases of these files that `--release` asks for."""
    from ingest.releases import in_order, select

    own = {heading.release for file in files for heading in file.headings}
    own |= {file.distribution.release for file in files if file.distribution}
    if selector is None:
        return own
    chosen = set(select(selector, own.union(filter(None, map(_shipped, files)))))
    if not chosen:
        span = " to ".join(dict.fromkeys(in_order(own)[:1] + in_order(own)[-1:]))
        have = f"They have {span}" if own else "They belong to no release"
        raise InputError(f"these notes have no release {selector}. {have}.")
    return chosen


def _as_row(entry: Entry) -> tuple[str, str, str, str]:
    prs = " ".join(f"#{pr}" for pr in entry.prs)
    section = ": ".join(filter(None, (entry.component, entry.section)))
    return entry.release or "", prs, section, entry.text


def _as_json(entry: Entry, file: NotesFile) -> dict[str, object]:
    return {
        "release": entry.release,
        "prs": entry.prs,
        "authors": entry.authors,
        "sigs": entry.sigs,
        "section": entry.section,
        "text": entry.text,
        "source": entry.source,
        "kinds": entry.kinds,
        "action_required": entry.action_required,
        "mentions": entry.mentions,
        "links": entry.links,
        "cves": entry.cves,
        "prose": entry.prose,
        "distribution": entry.distribution,
        "component": entry.component,
        "kubernetes": _shipped(file) or entry.kubernetes_release,
    }
