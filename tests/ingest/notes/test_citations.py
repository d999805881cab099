import pytest

from ingest.notes.citations import read_citations
from tests.ingest.notes.writing import cite, link

ANN = "[@ann](https://github.com/ann)"
ISSUE = "[#900](https://github.com/kubernetes/kubernetes/issues/900)"
FOREIGN = "[#900](https://github.com/kubernetes/kubeadm/pull/900)"


@pytest.mark.parametrize(
    ("citation", "prs", "authors", "sigs"),
    [
        (f" {cite(101)}", [101], ["ann"], []),
        (cite(101), [101], ["ann"], []),
        (" (#101, @ann)", [101], ["ann"], []),
        (" (#101)", [101], [], []),
        (f" ({link(101)})", [101], [], []),
        (f" ({link(101)},[ @ann](https://github.com/ann))", [101], ["ann"], []),
        (f" ({link(101)}, [ann](https://github.com/ann))", [101], ["ann"], []),
        (f" ({link(101)} by {ANN} and {link(102)} by {ANN})", [101, 102], ["ann"], []),
        (f" {cite(101)} {cite(102, 'bo')}", [101, 102], ["ann", "bo"], []),
        (f" ({link(101)},\n{ANN})", [101], ["ann"], []),
        (f" ({link(101)}, {ANN}", [101], ["ann"], []),
        (f" ({link(101)}, [@a...", [101], [], []),
        (f" {cite(101)}...", [101], ["ann"], []),
        (" (https://github.com/kubernetes/kubernetes/pull/101)", [101], [], []),
        (f" {cite(101)} [SIG Apps, CLI and Node]", [101], ["ann"], ["Apps", "CLI", "Node"]),
        (f" ({link(101)}, {ANN}, [SIG Node])", [101], ["ann"], ["Node"]),
        (f" {cite(101)} Courtesy of SIG Apps, and SIG AWS", [101], ["ann"], ["Apps", "AWS"]),
    ],
)
def test_citation_shapes(citation, prs, authors, sigs):
    cited = read_citations(f"Mended it.{citation}")
    assert cited.text == "Mended it."
    assert [list(cited.prs), list(cited.authors), list(cited.sigs)] == [prs, authors, sigs]


@pytest.mark.parametrize(
    ("text", "prs", "mentions"),
    [
        (f"Reverted {link(900)} {cite(101)}", (101,), (900,)),
        (f"Mended a leak ({link(900)}). {cite(101)}", (101,), (900,)),
        (f"Mended a leak. (#900) {cite(101)}", (101,), (900,)),
        (f"Mended a leak. (#900, @bo) {cite(101)}", (101,), (900,)),
        (f"As before {cite(900)}, but faster. {cite(101)} [SIG Node]", (101,), (900,)),
        (f"Mended a leak ({link(900)}) in the proxy.", (), (900,)),
        (f"See {link(900)}", (), (900,)),
        (f"Pods may not start ({ISSUE}).", (), (900,)),
        (f"Mended kubeadm. ({FOREIGN}, {ANN})", (), ()),
        ("Took in grpc/grpc-go#900 and option #2.", (), ()),
        ("See [the themes](#114-themes).", (), ()),
    ],
)
def test_attribution_is_kept_apart_from_mentions(text, prs, mentions):
    cited = read_citations(text)
    assert (cited.prs, cited.mentions) == (prs, mentions)


def test_lines_stay_where_they_were():
    assert read_citations(f"One ({link(101)},\n{ANN})\nthree").text == "One\n\nthree"
