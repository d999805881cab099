"""Text from notes, commits and documents stays text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from ingest.runtime import Runtime
from kb.render.site.build import build_site
from kb.render.site.markup import parsed, rendered
from tests.building import build
from tests.repositories import Repo
from tests.site.links import broken_links

HOSTILE = [
    "<script>alert(1)</script>",
    '<img class="alive" src="x" onerror="alert(2)">',
    "[click](javascript:alert(3))",
    '{: .alive onclick="alert(4)"}',
    "{{ 7 * 7 }} {% raw %}",
    "<pod-name>",
    '--8<-- "mkdocs.yml"',
    "</title></script>",
]
TEXT = " ".join(HOSTILE)


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    repo = Repo(folder / "repo")
    gates = 'package features\nconst DockProbes featuregate.Feature = "DockProbes" // %s\n'
    repo.commit({"pkg/features/kube_features.go": gates % ""}, tag="v1.30.0")
    repo.merge(101, {"pkg/features/kube_features.go": gates % TEXT}, title=TEXT)
    repo.git("tag", "v1.30.1")
    (folder / "article.md").write_text(f"# </title><script>alert(5)</script>\n\nv1.30.1: {TEXT}")
    notes = {101: f"Added the `DockProbs` feature gate. {TEXT}", 102: "A ![pixel](x.png) shows."}
    base = build(folder, {"v1.30.1": notes}, repo.path, documents=(folder / "article.md",))
    build_site(base, folder, Runtime())
    return base


def test_it_is_shown_as_text(visit, hostile):
    [finding] = [each for each in hostile.findings() if each.term == "DockProbs"]
    routes = ["releases/v1.30.1/", f"findings/{finding.id}/", "documents/article.md/"]
    routes += ["search/?q=101", "trace/?pr=101", "upgrade/?from=v1.30.0&to=v1.30.1"]
    with visit(hostile.path.parent) as page:
        for route in routes:
            page.goto(route)
            for text in HOSTILE:
                expect(page.locator("#content")).to_contain_text(text, use_inner_text=True)
            alive = "#content :is(img, .alive, [onclick], [href^=javascript], script:not([type]))"
            expect(page.locator(alive)).to_have_count(0)


def test_it_breaks_no_link(hostile):
    assert broken_links(hostile.path.parent / "html") == []


PIECES = ["a", "b_c", " ", "`", "`x <y>`", "*", "<i>", "&", '"', "https://k8s.io/a", ".", "1", "\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_the_short_cut_renders_as_the_parser_does(text):
    assert rendered(text).unescape() == parsed(text).unescape()
    assert "<i>" not in rendered(text)
