"""Whatever happens to a build, the last result stays whole."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import kb
from tests.build.conftest import Project
from tests.building import contents, run_kb
from tests.repositories import Repo

# Runs kb, with a mishap as soon as the function named by the first argument has returned.
MISHAP_AFTER = """
import os, pkgutil, resource, signal, sys
owner, _, name = sys.argv.pop(1).rpartition(".")
owner = pkgutil.resolve_name(owner)
real = getattr(owner, name)
setattr(owner, name, lambda *a, **k: (real(*a, **k), {mishap})[0])
from kb.cli.app import main
main()
"""
KILL = "os.kill(os.getpid(), signal.SIGKILL)"
FULL_DISK = "resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))"
STAGES = [
    "kb.build.pipeline.read_contents",
    "kb.verify.facts.link_history",
    "kb.verify.facts.run_rules",
    "kb.verify.facts.link_code",
    "kb.verify.facts.all_spans",
    "kb.build.pipeline.verify",
    "kb.link.graph.labels",  # halfway through writing the knowledge base
    "kb.render.site.build.write_home",
    "mkdocs.commands.build._build_page",
    "kb.build.run.add_remembered",
    "kb.build.folders.GeneratedFolder.take_over_from",
]


@pytest.fixture(scope="module")
def last_night(tmp_path_factory):
    """A finished build, of a project that has since had another release."""
    folder = tmp_path_factory.mktemp("last-night")
    project = Project(Repo(folder / "repo"))
    assert run_kb("build", "--repo", project.path, "--out", folder / "out").returncode == 0
    project.second_night()
    return folder


@pytest.fixture
def out(last_night, tmp_path):
    return shutil.copytree(last_night / "out", tmp_path / "out")


@pytest.fixture
def command(last_night, out):
    return ["build", "--repo", str(last_night / "repo"), "--out", str(out), "--jobs", "1"]


def published(out):
    return {path: data for path, data in contents(out).items() if not path.startswith(".kb-")}


def run_with(mishap, stage, command):
    start = [sys.executable, "-c", MISHAP_AFTER.format(mishap=mishap), stage, *command]
    return subprocess.run(start, capture_output=True, text=True)


def kill_after(stage, command):
    done = run_with(KILL, stage, command)
    assert done.returncode == -signal.SIGKILL, done.stderr


@pytest.mark.parametrize("stage", STAGES)
def test_a_kill_at_each_stage(out, command, stage):
    before = published(out)
    kill_after(stage, command)
    assert published(out) == before
    assert len(kb.load(out).findings()) == 1


def test_a_kill_while_publishing_and_the_build_after_it(out, command):
    before = contents(out / "html")
    kill_after("kb.build.folders.GeneratedFolder.swap_with", command)
    assert (len(kb.load(out).findings()), contents(out / "html")) == (1, before)
    assert run_kb(*command, "--fail-on", "new").returncode == 1
    assert (out / "html/releases/v1.30.2/index.html").exists()
    assert not (out / ".kb-unfinished").exists()


def test_a_kill_between_the_two_renames_of_other_systems(out, command):
    (out / "docs/plan.md").write_text("mine")
    before = contents(out / "docs")
    (out / ".kb-unfinished").mkdir()
    (out / "docs").rename(out / ".kb-unfinished/docs.old")
    assert run_kb(*command, "--no-site").returncode == 0
    assert contents(out / "docs") == before


@pytest.mark.parametrize(
    "stage", ["kb.build.run.fingerprint", "kb.build.run.write"], ids=["knowledge base", "site"]
)
def test_a_full_disk(out, command, stage):
    before = contents(out)
    done = run_with(FULL_DISK, stage, command)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith("error: ")
    assert contents(out) == before


def test_two_builds_at_once(out, command):
    start = [sys.executable, "-m", "kb", *command]
    builds = [subprocess.Popen(start, stderr=subprocess.PIPE, text=True) for _ in range(2)]
    logs = [build.communicate()[1] for build in builds]
    assert [build.returncode for build in builds] == [0, 0]
    assert sum("Nothing has changed" in log for log in logs) == 1
    assert len(kb.load(out).findings()) == 2


def test_only_kbs_own_files_are_removed(out, command):
    mine = ["notes.txt", "html/CNAME", "docs/mine/plan.md", "html/releases/v1.30.1/extra.txt"]
    for name in mine:
        (out / name).parent.mkdir(exist_ok=True)
        (out / name).write_text("mine")
    assert run_kb(*command, "--release", "v1.30.2").returncode == 0
    assert [(out / name).read_text() for name in mine] == ["mine"] * len(mine)
    assert not (out / "html/releases/v1.30.1/index.html").exists()


def test_what_kb_did_not_write_stays_exactly_as_it_is(out, command):
    docs = out / "docs"
    for name in ("private/empty", "read-only"):
        (docs / name).mkdir(parents=True)
    for name in ("private/run.sh", "read-only/plan.md"):
        (docs / name).write_text("mine")
    (docs / "second-name.sh").hardlink_to(docs / "private/run.sh")
    (docs / "shortcut").symlink_to("private")
    (docs / "dangling").symlink_to("nowhere")
    os.mkfifo(docs / "pipe")
    modes = {"private/run.sh": 0o751, "private/empty": 0o2770, "private": 0o700, "read-only": 0o555}
    for name, mode in {**modes, ".": 0o750}.items():
        (docs / name).chmod(mode)

    def attributes():
        names = [*modes, ".", "read-only/plan.md", "second-name.sh", "shortcut", "dangling", "pipe"]
        found = {name: (docs / name).lstat() for name in names}
        return {name: (s.st_mode, s.st_uid, s.st_mtime_ns) for name, s in found.items()}

    before = attributes()
    assert run_kb(*command).returncode == 0
    assert attributes() == before
    assert (docs / "second-name.sh").samefile(docs / "private/run.sh")
    assert sorted(path.name for path in out.iterdir()) == [".kb-lock", "docs", "html", "kb.sqlite"]


def test_a_file_in_the_way_is_refused(out, command):
    (out / "docs/.kb-files.json").unlink()
    before = contents(out)
    done = run_kb(*command)
    assert (done.returncode, contents(out)) == (2, before)
    assert "kb did not write" in done.stderr


@pytest.mark.parametrize(
    ("pragma", "cause"),
    [("user_version = 99", "Upgrade kb"), ("application_id = 7", "is no knowledge base")],
)
def test_a_database_that_is_not_this_kbs_is_kept(out, command, pragma, cause):
    with closing(sqlite3.connect(out / "kb.sqlite")) as db:
        db.execute(f"PRAGMA {pragma}")
    before = contents(out)
    done = run_kb(*command)
    assert (done.returncode, contents(out)) == (2, before)
    assert cause in done.stderr


@pytest.mark.parametrize("damaged", ["kb.sqlite", "html/index.html"])
def test_a_damaged_result_is_built_again(out, command, damaged):
    run_kb(*command)
    whole = contents(out)
    if damaged == "kb.sqlite":
        (out / damaged).write_bytes(whole[damaged][:5000])
    else:
        (out / damaged).unlink()
    assert run_kb(*command).returncode == 0
    assert contents(out) == whole
