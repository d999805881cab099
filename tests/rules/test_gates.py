"""A gate that a rule does not switch has the default of the tree's own release."""

import pytest

from ingest.cache import Cache
from ingest.declarations.reader import Declarations
from ingest.runtime import Runtime
from kb.rules.load import read_rule
from kb.rules.run import run_rules

TABLE = """package features

import (
	shared "k8s.io/apiserver/pkg/features"
	"k8s.io/component-base/featuregate"
)

const (
	QuickDNS featuregate.Feature = "QuickDns"
	QuickDns featuregate.Feature = "Retired"
	Skewed   featuregate.Feature = "Skewed"
)

var gates = map[featuregate.Feature]featuregate.VersionedSpecs{
	QuickDns: {{Version: version.MustParse("1.20"), Default: false}},
	QuickDNS: {
		{Version: version.MustParse("1.34"), Default: true, PreRelease: featuregate.Beta},
		{Version: version.MustParse("1.36"), Default: false, PreRelease: featuregate.Deprecated},
	},
	Skewed: {
		{Version: version.MustParse("1.35"), Default: false, PreRelease: featuregate.Beta},
		{Version: version.MustParse("1.35"), Default: true, PreRelease: featuregate.Beta,
			MinCompatibilityVersion: version.MustParse("1.35")},
	},
	shared.Paging: {{Version: version.MustParse("1.35"), Default: true}},
}
"""
FILES = {
    "pkg/features/kube_features.go": TABLE,
    "staging/src/k8s.io/apiserver/pkg/features/names.go": (
        'package features\n\nconst Paging featuregate.Feature = "ListPaging"\n'
    ),
    "pkg/dns/dns.go": """package dns

import utilfeature "k8s.io/apiserver/pkg/util/feature"

func isOn(gate string) bool { return utilfeature.DefaultFeatureGate.Enabled(gate) }
""",
}
RULE = """
format: 1
name: gates
statement: The gate is on.
parts:
  - name: gate
    checks: the gate is on
    call: got.on = isOn("GATE")
    expect: want.on = true
    bindings: [{path: pkg/dns/dns.go, function: isOn, signature: (string) bool}]
"""
RELEASES = ("v1.33.0", "v1.34.0", "v1.35.0", "v1.36.0")


@pytest.fixture
def trees(repo):
    """One commit under four names, so that only the release can tell the results apart."""
    repo.commit(FILES)
    for release in RELEASES:
        repo.git("tag", release)
    return repo.trees()


def results(gate, trees, folder):
    (folder / "rule.yaml").write_text(RULE.replace("GATE", gate))
    with Runtime(Cache(folder / "cache")) as runtime:
        return run_rules([read_rule(folder / "rule.yaml")], trees, runtime)


@pytest.mark.parametrize(
    ("gate", "on_in"),
    [
        ("QuickDns", ["v1.34.0", "v1.35.0"]),
        ("Skewed", ["v1.36.0"]),
        ("ListPaging", ["v1.35.0", "v1.36.0"]),
    ],
)
def test_rules_and_declarations_agree_on_each_releases_default(trees, tmp_path, gate, on_in):
    expected = ["holds" if release in on_in else "violated" for release in RELEASES]
    for _ in ("cold", "warm"):
        assert [result.verdict for result in results(gate, trees, tmp_path)] == expected
    declared = {tree.release: Declarations(tree, Runtime()).gates.get(gate) for tree in trees}
    assert [release for release, found in declared.items() if found and found[0].default] == on_in


def test_a_gate_that_no_table_has_is_not_taken_for_off(trees, tmp_path):
    result = results("QuickDNS", trees, tmp_path)[0]
    assert (result.verdict, "the default of gate QuickDNS" in result.reason) == ("unchecked", True)


def test_a_part_without_words_for_its_failure_says_what_it_expects(trees, tmp_path):
    assert results("Skewed", trees, tmp_path)[0].reason == (
        "The rule expects that the gate is on, but a case differs: "
        "isOn() gives on=False, expected on=True"
    )
