import pytest

from ingest.cache import Cache
from ingest.runtime import Runtime
from kb.evidence.timelines import declaration_spans
from kb.model.locations import Location

GATES = "pkg/features/kube_features.go"
KUBELET = "cmd/kubelet/options.go"
LIBRARY = "staging/src/k8s.io/component-base/options.go"


def gate(stage):
    return f'package features\nvar g = map[Feature]FeatureSpec{{"Dock": {{PreRelease: {stage}}}}}\n'


def flag(default, usage="Port to serve on", above=""):
    definition = f'fs.Int("port", {default}, "{usage}")'
    return f"package options\n{above}func add(fs *pflag.FlagSet) {{ {definition} }}\n"


def metric(labels):
    return f'package m\nvar up = NewGaugeVec(&GaugeOpts{{Name: "up"}}, []string{{{labels}}})\n'


def release_each(repo, changes):
    for patch, files in enumerate(changes):
        repo.commit(files, tag=f"v1.30.{patch}")


def ranges(spans, key):
    """Each span as its value of `key`, and the patches that it starts and ends at."""
    return [(span.state.get(key), int(span.first[-1]), int(span.last[-1])) for span in spans]


def lose(repo, name):
    found = repo.git("rev-parse", name)
    return (repo.path / ".git/objects" / found[:2] / found[2:]).rename(repo.path / "lost")


@pytest.mark.parametrize(
    ("changes", "key", "expected"),
    [
        (
            [{GATES: gate("Alpha")}, {}, {GATES: gate("GA")}],
            "stage",
            [("Alpha", 0, 1), ("GA", 2, 2)],
        ),
        (
            [{}, {GATES: gate("GA")}, {GATES: None}, {GATES: gate("GA")}],
            "stage",
            [("GA", 1, 1), ("GA", 3, 3)],
        ),
        ([{GATES: gate("GA"), "pkg/a/a.go": gate("Beta")}], "stage", [("GA", 0, 0)]),
        ([{KUBELET: flag(1)}, {KUBELET: flag(2)}], "default", [("1", 0, 0), ("2", 1, 1)]),
        ([{KUBELET: flag(1)}, {KUBELET: flag(1, "Reworded", "\n\n")}], "default", [("1", 0, 1)]),
        (
            [{KUBELET: flag(1)}, {KUBELET: flag("free()")}, {KUBELET: flag(2)}],
            "default",
            [("1", 0, 1), ("2", 2, 2)],
        ),
        ([{KUBELET: flag(1), "cmd/kubelet/windows.go": flag(2)}], "default", [(None, 0, 0)]),
        (
            [{LIBRARY: metric(labels)} for labels in ('"a", "b"', '"b", "a"', "")],
            "labels",
            [("a,b", 0, 1), ("", 2, 2)],
        ),
    ],
)
def test_spans(repo, changes, key, expected):
    release_each(repo, changes)
    assert ranges(declaration_spans(repo.trees(), Runtime()), key) == expected


def test_a_span_stands_where_its_last_tree_has_it(repo):
    release_each(repo, [{KUBELET: flag(1)}, {KUBELET: flag(1, above="\n")}, {}, {KUBELET: None}])
    (span,) = declaration_spans(repo.trees(), Runtime())
    assert (span.kind, span.name, span.component) == ("flag", "--port", "kubelet")
    assert span.location == Location("v1.30.2", KUBELET, 3)


@pytest.mark.parametrize("lost", [KUBELET, "cmd/kubelet"])
@pytest.mark.parametrize("patch", [0, 1, 2])
def test_what_cannot_be_read_is_neither_removed_nor_added(repo, lost, patch):
    release_each(repo, [{KUBELET: flag(1, above="\n" * lines)} for lines in range(3)])
    lose(repo, f"v1.30.{patch}:{lost}")
    runtime, warnings = Runtime(), []
    runtime.reporter.warn = warnings.append
    spans = declaration_spans(repo.trees(), runtime)
    assert ranges(spans, "default") == [("1", 0, 2)]
    assert spans[0].location.rev == ("v1.30.1" if patch == 2 else "v1.30.2")
    assert [f"v1.30.{patch}" in warning for warning in warnings] == [True]


def test_a_removal_shows_once_the_package_can_be_read_again(repo):
    release_each(repo, [{KUBELET: flag(1)}, {KUBELET: flag(2)}, {KUBELET: "package options\n"}])
    lose(repo, f"v1.30.1:{KUBELET}")
    assert ranges(declaration_spans(repo.trees(), Runtime()), "default") == [("1", 0, 1)]


def test_warm_equals_cold_when_a_release_comes_between_two(repo):
    cache = Cache()
    repo.commit({KUBELET: flag(1)}, tag="v1.30.0")
    repo.commit({KUBELET: flag(3)}, tag="v1.30.2")
    declaration_spans(repo.trees(), Runtime(cache))
    repo.commit({KUBELET: flag(2)}, tag="v1.30.1")
    warm = declaration_spans(repo.trees(), Runtime(cache))
    assert warm == declaration_spans(repo.trees(), Runtime())
    assert ranges(warm, "default") == [("1", 0, 0), ("2", 1, 1), ("3", 2, 2)]
