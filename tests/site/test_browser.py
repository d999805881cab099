import itertools
import os
import re

import pytest
from playwright.sync_api import expect

KINDS_OF_PAGE = [
    *("./", "findings/", "releases/", "releases/v1.24.0/", "rules/", "rules/pinned-images/"),
    *("trace/?pr=131", "search/?q=pod", "upgrade/", "timelines/", "manual/check/"),
]
DIFFERENCE = """async ([from, to]) => {
  const { difference, placeOf } = await import("../assets/scripts/difference.js");
  return difference(placeOf(from), placeOf(to));
}"""


def results(page):
    expect(page.locator("#status")).to_contain_text("result")
    return page.locator("#result .note")


def every_kind_of_page(page, base):
    for route in [*KINDS_OF_PAGE, f"findings/{base.findings(check='set-wording')[0].id}/"]:
        page.goto(route)
        expect(page.get_by_text("Loading…")).to_have_count(0)
        yield route


@pytest.mark.parametrize("scripts", [True, False])
def test_from_home_to_the_finding_to_its_test(visit, sample_site, scripts):
    with visit(sample_site, java_script_enabled=scripts) as page:
        page.goto("./")
        page.get_by_role("link", name="“Unready” should be “Failed”").click()
        expect(page.locator(".said.wrong mark")).to_have_text("Unready")
        expect(page.locator(".said.right mark")).to_have_text("Failed")
        expect(page.locator(".listing").first).to_contain_text("func IsPodPhaseTerminal")
        page.locator("dt:text('Its tests') + dd").get_by_text("TestIsPodTerminal").click()
        expect(page.locator(":target")).to_contain_text("func TestIsPodTerminal(")


def test_search_by_pr_number_from_the_keyboard(page):
    page.goto("./")
    page.get_by_label("Search the site").fill("#131")
    page.keyboard.press("Enter")
    expect(results(page).filter(has_text="terminal").first).to_be_visible()
    page.get_by_text("Trace #131: its backports").press("Enter")
    expect(page.locator(".picture")).to_contain_text("#130")
    expect(page.locator("tr", has_text="1.23")).to_contain_text("yes")


def test_a_trace_shows_the_gap(page):
    page.goto("trace/?pr=150")
    expect(page.locator("tr", has_text="gap")).to_contain_text("1.23")
    page.goto("trace/?pr=99999")
    expect(page.locator("#status")).to_contain_text("No note or commit")


def test_filters_combine_and_survive_a_reload(page, sample_base):
    release = sample_base.release("v1.24.0")
    both = [note.id for note in release.notes if release.verdicts[note.id] == "contradicted"]
    assert 0 < len(both) < min(len(release.notes), sample_base.verdicts()["contradicted"])
    page.goto("search/")
    page.get_by_label("Release").select_option("v1.24.0")
    page.get_by_label("Verdict").select_option("contradicted")
    expect(page).to_have_url(re.compile(r"\?release=v1\.24\.0&verdict=contradicted$"))
    page.reload()
    expect(results(page)).to_have_count(len(both))
    for note in both:
        expect(page.locator(f'a[href$="#note-{note}"]')).to_be_visible()


@pytest.mark.parametrize(
    ("query", "found"),
    [("ProbeHandoff", True), ("ProbeHandoff_x", False), ("(*[", False), ("pod&sig=None", False)],
)
def test_what_search_finds(page, query, found):
    page.goto(f"search/?q={query}")
    assert bool(results(page).count()) == found


def test_comparing_two_releases(page):
    page.goto("upgrade/")
    page.get_by_label("From").select_option("v1.23.2")
    page.get_by_label("To", exact=False).last.select_option("v1.24.0")
    page.reload()
    expect(page.locator("#status")).to_contain_text("From v1.23.2 to v1.24.0")
    expect(page.locator("section", has_text="v1.24.0 lacks")).to_contain_text("Terminal")
    expect(page.locator("section", has_text="Rules (")).to_contain_text("pinned-images")


def test_every_comparison_is_what_kb_diff_gives(page, sample_base):
    page.goto("upgrade/")
    for pair in itertools.product([info.name for info in sample_base.releases], repeat=2):
        shown, diff = page.evaluate(DIFFERENCE, list(pair)), sample_base.diff(*pair)
        for part in ("notes", "missing", "undecided"):
            ids = {note["url"].partition("#note-")[2] for note in shown[part]}
            assert ids == {note.id for note in getattr(diff, part)}, (pair, part)
        assert [(d["name"], d["change"], d["mentioned"]) for d in shown["declarations"]] == [
            (d.name, d.change, d.mentioned) for d in diff.declarations
        ]
        assert {(r["rule"], r["after"], r["mentioned"]) for r in shown["rules"]} == {
            (r.rule, r.after, r.mentioned) for r in diff.rules
        }
        assert shown["unchecked"] == list(diff.unchecked)


def test_a_gates_timeline(page):
    page.goto("timelines/?kind=gate&q=probehandoff")
    expect(page.locator(".spans > div")).to_contain_text(["Alpha", "Beta"])


def test_the_chosen_theme_lasts(page):
    page.goto("./")
    page.get_by_label("Switch between light and dark").click()
    page.goto("rules/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 24, 31)")


def test_no_page_is_wider_than_a_phone(visit, sample_site, sample_base):
    with visit(sample_site, viewport={"width": 360, "height": 700}) as page:
        for route in every_kind_of_page(page, sample_base):
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, route


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_reports_nothing_serious(visit, sample_site, sample_base, scheme):
    if not os.environ.get("KB_AXE"):
        pytest.skip("KB_AXE is not set; it names axe.min.js")
    with visit(sample_site, color_scheme=scheme) as page:
        for route in every_kind_of_page(page, sample_base):
            page.add_script_tag(path=os.environ["KB_AXE"])
            faults = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
            grave = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
            assert [(fault["id"], fault["nodes"][0]["html"]) for fault in grave] == [], route
