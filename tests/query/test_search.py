import pytest

from kb import NotFoundError
from tests.building import build


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    releases = {
        "v1.23.0": {
            101: "Added `--from-env-file` to kubectl.",
            102: "Values may now come from env file entries.",
            103: "Added `--from-env-file-prefix` and `job_pods_finished_total_seconds`.",
        },
        "v1.24.0-alpha.1": {104: "Terminal pods are dropped, an early wording."},
        "v1.24.0": {
            104: "Terminal pods are dropped.",
            105: "A very long note on a terminal, on logs, on nodes, on zones and also on one pod.",
            107: "Terminates pods.",
            106: "Added `job_pods_finished_total`, or NOT.",
        },
    }
    return build(tmp_path_factory.mktemp("search"), releases)


@pytest.mark.parametrize(
    ("text", "filters", "prs"),
    [
        ("--from-env-file", {}, [101]),
        ("`--from-env-file`", {}, [101]),
        ("job_pods_finished_total", {}, [106]),
        ("terminal pods", {}, [104, 107, 105]),
        ("terminal pods", {"limit": 1}, [104]),
        ('"terminal pods"', {}, [104, 107]),
        ("terminal", {"release": "1.23"}, []),
        ("terminal", {"release": "1.24.0-alpha.1"}, [104]),
        ("kubectl", {"sig": "sig/api-machinery", "kind": "bug"}, [101]),
        ("kubectl", {"sig": "node"}, []),
        ("kubectl", {"kind": "feature"}, []),
        ("", {"release": "v1.23.0"}, [101, 102, 103]),
        ("#105", {}, [105]),
        ("https://github.com/kubernetes/kubernetes/pull/105/files", {}, [105]),
        ("OR NOT", {}, [106]),
        ('" * (', {}, []),
        ("", {}, []),
    ],
)
def test_search(base, text, filters, prs):
    assert [note.prs[0] for note in base.search(text, **filters)] == prs


def test_a_misspelt_sig_suggests_the_right_one(base):
    with pytest.raises(NotFoundError, match=r"(?i)Did you mean api.machinery"):
        base.search("kubectl", sig="api-machinary")


def test_a_release_filter_gives_that_releases_wording(base):
    [note] = base.search("terminal", release="v1.24.0-alpha.1")
    assert (note.release, note.text.endswith("early wording.")) == ("v1.24.0-alpha.1", True)
