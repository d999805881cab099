"""Config keys in a diff."""

from types import SimpleNamespace

from kb.model.declarations import DeclarationSpan
from kb.model.locations import Location
from kb.query.declaration_changes import declaration_changes

OLD, NEW = "v1.40.0", "v1.41.0"


def test_a_key_is_mentioned_by_its_last_step_and_stands_for_those_below_it():
    keys = {"log": OLD, "log.level": NEW, "swap": NEW, "swap.mode": NEW}
    spans = [
        DeclarationSpan("config-key", name, "Kubelet", {}, first, NEW, Location(NEW, "a.go", 1))
        for name, first in keys.items()
    ]
    note = SimpleNamespace(appearances=[SimpleNamespace(text="Added `log.level`.")])
    changes = declaration_changes(spans, OLD, NEW, [note])
    assert [(c.name, c.mentioned) for c in changes] == [("log.level", True), ("swap", False)]
