"""Rules and symbols are spoken of only for releases whose code was read."""

import pytest

from kb import NotFoundError
from tests.building import build, run_kb
from tests.repositories import Repo
from tests.verify.rule_notes import SOURCE

TREES = ("v1.24.2", "v1.24.3", "v1.25.1", "v1.25.2", "v1.25.4")
LISTED = ("v1.24.2", "v1.24.3", "v1.24.4", "v1.25.0", "v1.25.1", "v1.25.2")
CLOCK = "package clock\n\nfunc Tick() {}\n\nfunc (w *Watch) Wind() {}\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("read")


@pytest.fixture(scope="module")
def base(folder):
    """No note or commit is linked to the clock. It moves in v1.25.2, and then loses Tick."""
    repo = Repo(folder / "repo")
    changes = {
        "v1.24.2": {
            **SOURCE,
            "pkg/clock/clock.go": CLOCK,
            "vendor/x/x.go": "package x\nfunc X() {}",
        },
        "v1.24.3": {"pkg/toy/toy.go": "package toy\n\nfunc (t Top) Wind() {}\n"},
        "v1.25.2": {"pkg/clock/clock.go": None, "pkg/clock/watch.go": CLOCK},
        "v1.25.4": {"pkg/clock/watch.go": CLOCK.replace("func Tick() {}", "")},
    }
    for release in TREES:
        repo.commit(changes.get(release, {}), tag=release)
    notes = {release: {900 + n: "Mended a count."} for n, release in enumerate(LISTED)}
    return build(folder / "build", notes, repo.path)


def test_a_rules_ranges_end_at_each_release_that_was_not_read(base, folder):
    [period] = base.rule_periods("terminal-phases")
    # Notes list the releases of the first gap; only the numbers show the second.
    assert period.ranges == (("v1.24.2", "v1.24.3"), ("v1.25.1", "v1.25.2"), ("v1.25.4", "v1.25.4"))
    assert (period.verdict, period.not_read) == ("holds", ("v1.24.4", "v1.25.0"))
    shown = run_kb("rules", "terminal-phases", cwd=folder).stdout
    assert "v1.24.2 to v1.24.3, v1.25.1 to v1.25.2, v1.25.4 holds" in shown
    assert "not read: v1.24.4 and 1 more" in shown


def test_a_listed_release_alone_ends_a_range(repo, tmp_path):
    repo.commit(SOURCE, tag="v1.24.2")
    repo.commit({}, tag="v1.25.0")
    base = build(tmp_path / "build", {"v1.25.0-rc.1": {900: "Mended a count."}}, repo.path)
    assert base.rule_periods("terminal-phases")[0].releases == "v1.24.2, v1.25.0"


def test_a_function_that_nothing_links(base):
    assert list(base.symbol("Tick").history_lines()) == [
        "Tick v1.24.2..v1.24.3, v1.25.1 present pkg/clock/clock.go",
        "Tick v1.25.2 present pkg/clock/watch.go",
    ]


@pytest.mark.parametrize(
    ("typed", "names", "paths"),
    [
        ("clock.Tick", {"Tick"}, ("pkg/clock/clock.go", "pkg/clock/watch.go")),
        ("(*Watch).Wind", {"Watch.Wind"}, ("pkg/clock/clock.go", "pkg/clock/watch.go")),
        ("pkg/toy/toy.go:Wind", {"Top.Wind"}, ("pkg/toy/toy.go",)),
        ("pkg/clock/watch.go", {"Tick", "Watch.Wind"}, ("pkg/clock/watch.go",)),
    ],
)
def test_ways_to_name_it(base, typed, names, paths):
    found = base.symbol(typed)
    assert ({span.name for span in found.history}, found.paths) == (names, paths)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Wind", "several types. Name one: Top.Wind, Watch.Wind"),
        ("Watch.Wnid", "Did you mean Watch.Wind"),
        ("pkg/toy/toy.go:Tick", "no file holding Tick"),
        ("pkg/clock/clocks.go", "Did you mean pkg/clock/clock.go"),
        ("X", "no symbol 'X'"),
        ("", "no symbol"),
        ('"\\\n\udcff', "no symbol"),
    ],
)
def test_a_name_that_is_unknown_or_ambiguous(base, typed, message):
    with pytest.raises(NotFoundError, match=message):
        base.symbol(typed)


def test_a_file_that_the_clone_lacks_shows_no_function(repo, tmp_path):
    for patch, text in enumerate([CLOCK, f"{CLOCK}// lost\n", CLOCK]):
        repo.commit({"pkg/clock/clock.go": text}, tag=f"v1.24.{patch}")
    blob = repo.git("rev-parse", "v1.24.1:pkg/clock/clock.go")
    (repo.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    history = build(tmp_path / "build", repo=repo.path).symbol("Tick").history
    assert [(span.first, span.last) for span in history] == [("v1.24.0",) * 2, ("v1.24.2",) * 2]
