"""The shipped rules on Kubernetes' own code."""

import csv

import pytest

from ingest.git.repository import Repository
from ingest.git.trees import Trees, read_trees
from ingest.runtime import Runtime
from kb.rules.run import run_rules
from tests.verify.rule_notes import RULES

TREES = ("v1.9.6", "v1.19.2", "v1.23.13", "v1.28.7")
VERDICTS = {
    "terminal-phases": "absent absent holds holds",
    "endpoint-filter": "violated violated holds holds",
    "publish-not-ready": "violated violated holds holds",
    "endpoint-conditions": "absent absent holds holds",
    "terminal-not-ready": "violated violated holds holds",
    "readiness-while-terminating": "holds holds holds holds",
    "deleting-slices": "absent violated holds holds",
    "startup-probe": "absent holds holds holds",
    "eviction-budget": "absent holds holds holds",
    "pinned-images": "absent absent violated holds",
    "azure-unready-nodes": "absent absent holds retired",
}


@pytest.fixture(scope="module")
def azure(mirrors):
    trees = read_trees(Repository(mirrors / "legacy-cloud-providers"))
    chosen = Trees(trees.repository, map(trees.get, ("v1.23.8", "v1.23.9", "v1.27.0", "v1.28.0")))
    return {r.release: r for r in run_rules([RULES["azure-unready-nodes"]], chosen, Runtime())}


@pytest.mark.parametrize("rule", RULES)
def test_verdicts(real_base, rule):
    verdicts = real_base.rule(rule).verdicts
    assert " ".join(verdicts[tree] for tree in TREES) == VERDICTS[rule]


@pytest.mark.parametrize("release", ["v1.33.4", "v1.36.3"])
def test_every_rule_is_decided_on_a_recent_tree(recent_repo, release):
    trees = read_trees(Repository(recent_repo))
    results = run_rules(
        list(RULES.values()), Trees(trees.repository, [trees.get(release)]), Runtime()
    )
    others = {result.rule: result.verdict for result in results if result.verdict != "holds"}
    assert (len(results), others) == (len(VERDICTS), {"azure-unready-nodes": "retired"})


def test_pinned_images_lack_their_first_link(real_base):
    [finding] = real_base.findings(check="announced-rule")
    assert (finding.prs, finding.checked_against) == ((103299,), "v1.23.13")
    assert finding.evidence[0].symbol == "kubeGenericRuntimeManager.ListImages"


def test_azure_on_its_mirror(azure):
    assert [result.verdict for result in azure.values()] == [
        "violated",
        "holds",
        "holds",
        "retired",
    ]


def test_cases_equal_what_the_compiled_code_returns(real_base, azure, expected):
    tables = sorted((expected / "truth").glob("*.csv"))
    unmatched = set()
    for table in tables:
        name, release = table.stem.split("@")
        rule = name.partition(".")[0]
        [result] = (
            [azure[release]] if release == "v1.23.8" else real_base.rules(rule, release=release)
        )
        truth = rows(csv.DictReader(table.read_text().splitlines()))
        parts = {case.part for case in result.cases}
        if truth not in [
            rows(c.inputs | c.actual for c in result.cases if c.part == part) for part in parts
        ]:
            unmatched.add(table.stem)
    assert len(tables) > 30
    # These need the whole reconciler, which the rule replaces with a stand-in.
    assert unmatched == {"deleting-slices.sync@v1.19.2", "deleting-slices.sync@v1.23.13"}


@pytest.mark.parametrize("release", ["v1.19.2", "v1.23.13"])
def test_a_slice_is_written_when_it_reaches_the_reconciler(real_base, expected, release):
    table = (expected / f"truth/deleting-slices.sync@{release}.csv").read_text()
    truth = [row["existing_slice_written"] == "true" for row in csv.DictReader(table.splitlines())]
    [result] = real_base.rules("deleting-slices", release=release)
    assert [c.actual["slice_reconciled"] for c in result.cases if c.part == "caller"] == truth


def rows(cases):
    def spelt(cell):
        return str(cell).lower() if isinstance(cell, bool) else str(cell)

    return sorted(sorted((column, spelt(cell)) for column, cell in row.items()) for row in cases)
