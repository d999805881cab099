"""From a knowledge base to `docs/`, and through MkDocs to `html/`."""

import logging
import shutil
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import partial
from importlib import resources
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from ingest.errors import InputError
from ingest.releases import minor_name
from ingest.runtime import Runtime, in_batches
from kb.model.findings import Finding
from kb.model.notes import Note
from kb.query.base import KnowledgeBase
from kb.query.declaration_changes import bare
from kb.render.site.documents import write_documents
from kb.render.site.feed import write_feed
from kb.render.site.findings import write_finding_list, write_findings
from kb.render.site.home import write_home
from kb.render.site.manual import write_manual
from kb.render.site.notes import note_entries
from kb.render.site.releases import write_release_list, write_releases
from kb.render.site.rules import write_rules
from kb.render.site.search import write_search
from kb.render.site.site import Site
from kb.render.site.timelines import declaration_entries, write_timelines
from kb.render.site.traces import trace_files, write_trace_page, write_traces
from kb.render.site.upgrade import write_upgrade

Part = Callable[[Site], list[str]]
"""Writes a share of the site, and gives the routes of its entries for the search."""

_FINDINGS_PER_PART = 300
_TRACE_FILES_PER_PART = 25
# With fewer notes, starting a worker takes longer than the work.
_NOTES_WORTH_WORKERS = 2000


def build_site(base: KnowledgeBase, folder: Path, runtime: Runtime) -> None:
    """Write `folder/docs` and `folder/html`. Equal knowledge gives equal bytes."""
    docs, html = folder.resolve() / "docs", folder.resolve() / "html"
    with resources.as_file(resources.files("kb_site") / "mkdocs.yml") as settings:
        shutil.copytree(settings.parent / "assets", docs / "assets", copy_function=shutil.copyfile)
        _write_docs(base, docs, runtime)
        runtime.rest()
        _run_mkdocs(settings, docs, html)


def _run_mkdocs(settings: Path, docs: Path, html: Path) -> None:
    """In strict mode MkDocs gives its reasons to a logger, and exits without a word."""
    reasons = logging.StreamHandler()
    reasons.setLevel(logging.WARNING)
    logging.getLogger("mkdocs").addHandler(reasons)
    try:
        build(load_config(str(settings), docs_dir=str(docs), site_dir=str(html), strict=True))
    except Abort as error:
        raise InputError(f"MkDocs refused the site: {error.message.strip()}") from None
    finally:
        logging.getLogger("mkdocs").removeHandler(reasons)


def _write_docs(base: KnowledgeBase, docs: Path, runtime: Runtime) -> None:
    site = Site(base, docs)
    notes, spans, traces = base.notes(), base.declarations(), trace_files(base.traced())
    minors = _minor_parts(site, notes, frozenset(bare(span.name) for span in spans))
    parts = [*minors.values(), _rules, *_finding_parts(base), *_trace_parts(traces)]
    if len(notes) < _NOTES_WORTH_WORKERS:
        files = [part(site) for part in parts]
    else:
        work = partial(_write_part, base.path, docs)
        files = list(runtime.map(work, parts, "Writing pages"))

    others = [
        *write_release_list(site, notes),
        *declaration_entries(spans),
        *write_documents(site),
        *write_manual(site),
    ]
    write_home(site, len(notes))
    write_finding_list(site)
    write_feed(site)
    write_trace_page(site, traces)
    write_upgrade(site, dict(zip(minors, files, strict=False)), write_timelines(site, spans))
    # Newest first: the search keeps this order among equally good results.
    newest_first = [file for part in reversed(files) for file in reversed(part)]
    write_search(site, notes, [*newest_first, *site.shards("other", others)])


def _write_part(path: Path, docs: Path, part: Part) -> list[str]:
    """What a knowledge base remembers of its answers is freed with it, part by part."""
    with KnowledgeBase(path) as base:
        return part(Site(base, docs))


def _minor_parts(site: Site, notes: Sequence[Note], declared: Collection[str]) -> dict[str, Part]:
    releases, ids = defaultdict(list), defaultdict(list)
    for name in sorted(site.routes.listed):
        releases[minor_name(name)].append(name)
    for note in notes:
        ids[minor_name(note.releases[0]) if note.releases else "-"].append(note.id)
    return {
        name: partial(_minor, name, releases[name], ids[name], declared)
        for name in sorted(releases.keys() | ids.keys(), key=lambda name: (len(name), name))
    }


def _finding_parts(base: KnowledgeBase) -> list[Part]:
    batches = in_batches(base.findings(), _FINDINGS_PER_PART)
    return [partial(_findings, number, batch) for number, batch in enumerate(batches)]


def _trace_parts(files: Sequence[Sequence[int]]) -> list[Part]:
    batches = in_batches(files, _TRACE_FILES_PER_PART)
    return [partial(_traces, number, batch) for number, batch in enumerate(batches)]


def _minor(
    name: str, releases: list[str], notes: list[str], declared: Collection[str], site: Site
) -> list[str]:
    write_releases(site, releases)
    return site.shards(f"notes/{name}", note_entries(site, notes, declared))


def _rules(site: Site) -> list[str]:
    return site.shards("rules", write_rules(site))


def _findings(number: int, findings: Sequence[Finding], site: Site) -> list[str]:
    return site.shards(f"findings/{number}", write_findings(site, findings))


def _traces(number: int, files: Sequence[Sequence[int]], site: Site) -> list[str]:
    return site.shards(f"pull-requests/{number}", write_traces(site, files))
