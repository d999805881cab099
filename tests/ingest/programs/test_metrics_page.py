from ingest.programs.help import ListedGate
from ingest.programs.metrics import read_metrics

PAGE = """# HELP calls_total [STABLE] Calls.
# TYPE calls_total counter
calls_total{verb="GET",code="a,b=\\"c\\""} 1
# HELP old_count [ALPHA] A counter without the usual ending.
# TYPE old_count counter
old_count 1
# HELP wait_seconds Waits.
# TYPE wait_seconds histogram
wait_seconds_bucket{queue="q",le="+Inf"} 1
wait_seconds_sum{queue="q"} 1
wait_seconds_count{queue="q"} 1
wait_seconds_bucket{queue="r",le="+Inf"} 1
# HELP kubernetes_feature_enabled [BETA] Gates.
# TYPE kubernetes_feature_enabled gauge
kubernetes_feature_enabled{name="Sharp",stage=""} 1
kubernetes_feature_enabled{name="Blunt",stage="ALPHA"} 0
"""


def test_metrics_keep_their_names_and_own_labels():
    metrics, gates = read_metrics(PAGE)
    assert [(m.name, m.type, m.labels, m.stability) for m in metrics[:3]] == [
        ("calls_total", "counter", ("code", "verb"), "STABLE"),
        ("old_count", "counter", (), "ALPHA"),
        ("wait_seconds", "histogram", ("queue",), None),
    ]
    assert gates == [ListedGate("Sharp", "", True), ListedGate("Blunt", "ALPHA", False)]
