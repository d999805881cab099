import pytest

from ingest.declarations.records import Place

TABLE = """package features

import (
	shared "k8s.io/apiserver/pkg/features"
	"k8s.io/component-base/featuregate"
)

const (
	// Drift: {Default: true, PreRelease: featuregate.GA}
	Drift featuregate.Feature = "driftWatch"
)

var gates = map[featuregate.Feature]featuregate.%s{
	%s,
}
"""
SHARED = """package features

import "k8s.io/component-base/featuregate"

const Paging = featuregate.Feature("ListPaging")

var gates = map[featuregate.Feature]featuregate.FeatureSpec{
	Paging: {Default: false, PreRelease: featuregate.Alpha},
}
"""
VERSIONED = """Drift: {
		{Version: version.MustParse("1.9"), Default: false, PreRelease: featuregate.Alpha},
		// On from here.
		{Version: version.MustParse("1.33"), Default: true, PreRelease: featuregate.Beta},
		{Version: version.MajorMinor(1, 35), Default: true, LockToDefault: true},
	}"""
CORE = "pkg/features/kube_features.go"


def state(gate):
    return gate.stage, gate.default, gate.locked


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("{Default: true, PreRelease: featuregate.Beta}", ("Beta", True, False)),
        ("{PreRelease: featuregate.Alpha}", ("Alpha", False, False)),
        ("{Default: true, LockToDefault: true}", ("GA", True, True)),
        ("{Default: false, PreRelease: featuregate.Deprecated}", ("Deprecated", False, False)),
        ("featuregate.FeatureSpec{Default: true, PreRelease: Beta}", ("Beta", True, False)),
        ("{Default: onLinux(), PreRelease: featuregate.Beta}", ("Beta", None, False)),
        ("specFor(Drift)", (None, None, None)),
    ],
)
def test_stage_default_and_lock(declare, spec, expected):
    gates = declare({CORE: TABLE % ("FeatureSpec", f"Drift: {spec}")}).gates
    assert {name: state(gate) for name, (gate,) in gates.items()} == {"driftWatch": expected}


def test_a_gate_has_the_lines_of_its_name_and_of_its_spec(declare):
    (gate,) = declare({CORE: TABLE % ("FeatureSpec", "Drift: {}")}).gates["driftWatch"]
    assert (gate.go_name, gate.name_place, gate.place) == (
        "Drift",
        Place(CORE, 10),
        Place(CORE, 14),
    )


def test_the_core_table_comes_before_the_library_that_names_the_gate(declare):
    library = "staging/src/k8s.io/apiserver/pkg/features/kube_features.go"
    table = TABLE % ("FeatureSpec", "shared.Paging: {Default: true}")
    core, shared = declare({CORE: table, library: SHARED}).gates["ListPaging"]
    assert (core.default, core.name_place.path, shared.default) == (True, library, False)


@pytest.mark.parametrize(
    ("release", "expected"),
    [
        ("v1.8.4", []),
        ("v1.32.9", [(("Alpha", False, False), 15)]),
        ("v1.33.0-alpha.1", [(("Beta", True, False), 17)]),
        ("v1.40.0", [(("GA", True, True), 18)]),
    ],
)
def test_the_spec_in_force_is_the_newest_that_is_not_later(declare, release, expected):
    gates = declare({CORE: TABLE % ("VersionedSpecs", VERSIONED)}, release).gates
    assert [(state(gate), gate.place.line) for gate in gates.get("driftWatch", ())] == expected


def test_a_version_that_is_not_spelt_out_leaves_the_state_unknown(declare):
    table = TABLE % ("VersionedSpecs", VERSIONED.replace('"1.33"', "next"))
    assert state(declare({CORE: table}).gates["driftWatch"][0]) == (None, None, None)


def test_kubeadm_wraps_its_specs(declare):
    source = """package features

const Learner = "EtcdLearner"

var InitFeatureGates = FeatureList{
	Learner: {FeatureSpec: featuregate.FeatureSpec{Default: true, PreRelease: featuregate.Beta}},
}
"""
    (gate,) = declare({"cmd/kubeadm/app/features/features.go": source}).gates["EtcdLearner"]
    assert (gate.component, state(gate)) == ("kubeadm", ("Beta", True, False))


@pytest.mark.parametrize(
    "path",
    [
        "pkg/features/kube_features_test.go",
        "test/e2e/features.go",
        "vendor/k8s.io/other/features.go",
        "pkg/features/zz_generated.features.go",
        "staging/src/k8s.io/sample-apiserver/features.go",
    ],
)
def test_code_that_does_not_ship_declares_nothing(declare, path):
    assert declare({path: SHARED}).gates == {}
