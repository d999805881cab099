"""Small knowledge bases and the `kb` command, for tests of what reads them."""

import subprocess
import sys

from ingest.git.repository import Repository
from ingest.runtime import Runtime
from kb.build.inputs import Inputs
from kb.build.pipeline import gather
from kb.query.base import KnowledgeBase
from kb.store.writer import write


def changelog(releases):
    """A changelog from `{release: {pr: text}}`."""
    lines = []
    for release, notes in reversed(releases.items()):
        lines += [f"# {release}", "", "## Changes by Kind", "", "### Bug or Regression", ""]
        lines += [
            f"- {text} ([#{pr}](https://github.com/kubernetes/kubernetes/pull/{pr}), "
            "[@tester](https://github.com/tester)) [SIG API Machinery]"
            for pr, text in notes.items()
        ]
        lines.append("")
    return "\n".join(lines)


def build(folder, releases=None, repo=None, **inputs):
    """Build into `folder` from `{release: {pr: text}}` and a repository's path, and open it."""
    folder.mkdir(parents=True, exist_ok=True)
    if releases:
        (folder / "CHANGELOG.md").write_text(changelog(releases))
        inputs["notes"] = (folder / "CHANGELOG.md",)
    with Runtime() as runtime:
        knowledge = gather(Inputs(Repository(repo) if repo else None, **inputs), runtime)
    write(knowledge, folder / "kb.sqlite")
    return KnowledgeBase(folder)


def contents(folder):
    """Every file under a folder, by its path. MkDocs stamps its empty sitemap with the day."""
    ignored = ("sitemap.xml.gz", ".kb-files.json")
    files = (file for file in folder.rglob("*") if file.is_file() and file.name not in ignored)
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def run_kb(*arguments, **options):
    command = [sys.executable, "-m", "kb", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)
