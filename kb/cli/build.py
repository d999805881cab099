"""`kb build`."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from ingest.errors import InputError
from ingest.releases import canonical
from kb.cli.options import DEFAULT_FOLDER, CacheOption, JobsOption, RulesOption
from kb.cli.output import say
from kb.model.knowledge import SAMPLE_NOTICE


def build(
    repo: Annotated[str | None, typer.Option(metavar="PATH|URL")] = None,
    notes: Annotated[list[Path] | None, typer.Option(metavar="PATH")] = None,
    docs: Annotated[list[Path] | None, typer.Option(metavar="PATH")] = None,
    ref: Annotated[list[str] | None, typer.Option(metavar="RELEASE=REV")] = None,
    release: Annotated[list[str] | None, typer.Option(metavar="R")] = None,
    since: Annotated[str | None, typer.Option(metavar="R")] = None,
    rules: RulesOption = None,
    out: Annotated[Path, typer.Option(metavar="DIR")] = DEFAULT_FOLDER,
    cache: CacheOption = None,
    jobs: JobsOption = None,
    no_site: Annotated[bool, typer.Option("--no-site")] = False,
) -> None:
    """Build the knowledge base and its site. With no input, build the sample."""
    from ingest.git.repository import Repository
    from kb.build.inputs import Inputs
    from kb.build.pipeline import gather
    from kb.cli.progress import open_runtime
    from kb.sample.repository import DOCUMENTS, build_sample
    from kb.store.schema import FILE_NAME
    from kb.store.writer import write

    sample = not (repo or notes)
    with tempfile.TemporaryDirectory() as scratch, open_runtime(cache, jobs) as runtime:
        if sample:
            say(SAMPLE_NOTICE, err=True)
        path = build_sample(Path(scratch)) if sample else repo
        inputs = Inputs(
            repository=Repository(path) if path else None,
            origin=str(Path(repo).resolve()) if repo else None,
            notes=tuple(notes or ()),
            documents=tuple(docs or ([DOCUMENTS] if sample else ())),
            rules=tuple(rules or ()),
            refs=dict(map(_parse_ref, ref or ())),
            releases=tuple(release or ()),
            since=since,
            sample=sample,
        )
        knowledge = gather(inputs, runtime)
        out.mkdir(parents=True, exist_ok=True)
        new = out / f"{FILE_NAME}.new"
        new.unlink(missing_ok=True)
        write(knowledge, new)
        new.replace(out / FILE_NAME)


def _parse_ref(ref: str) -> tuple[str, str]:
    name, _, rev = ref.partition("=")
    release = canonical(name)
    if not (release and rev):
        raise InputError(f"--ref {ref} is not RELEASE=REV. Write it as --ref v1.37.0=master.")
    return release, rev
