"""A program written against release 0.1.0 keeps working. The recorded surface never changes."""

import pytest

import kb
from ingest.runtime import Runtime
from kb.render.site.build import build_site
from kb.verify import checks
from tests.building import build
from tests.compatibility import surface
from tests.compatibility.conftest import RELEASED

OFFERED = (RELEASED / "surface.txt").read_text().splitlines()
REQUIRED = " is required"

# A check, as the manual of 0.1.0 shows one, that also uses what it says `Facts` offers.
SHOUTING = """
from kb.model.findings import Finding, Severity
from kb.verify.facts import Facts


def check(facts: Facts):
    assert (list(facts.trees), facts.history.commits, facts.rule_results) == ([], (), ())
    assert facts.runtime.cache.shelf("shouting", int, "kb").memo("key", lambda: 1) == 1
    for note in facts.notes:
        if note.text.isupper():
            yield Finding.on_note(note, "shouting", Severity.INFO, "The note is all capitals.")
"""


def lost(now, *prefixes):
    """What 0.1.0 offered and `now` lacks. A requirement may be dropped."""
    offered = {line for line in OFFERED if line.startswith(prefixes)}
    assert offered
    return sorted(line for line in offered.difference(now) if not line.endswith(REQUIRED))


@pytest.mark.parametrize(
    ("lines", "prefixes"),
    [(surface.python_names, ("kb.", "ingest.")), (surface.command_options, ("kb ",))],
    ids=["python", "commands"],
)
def test_every_name_and_argument(lines, prefixes):
    now = set(lines())
    assert lost(now, *prefixes) == []
    required = {line for line in now if line.endswith(REQUIRED)}.difference(OFFERED)
    assert [line for line in required if owner(line) in OFFERED] == []


def owner(line):
    """The function or command that a line's argument belongs to."""
    return " ".join(line.split()[:2]) if line.startswith("kb ") else line.partition("(")[0]


def test_every_attribute_of_an_answer(released):
    assert lost(surface.python_answers(released), "base.", "graph ") == []


def test_every_json_field(released):
    assert lost(surface.json_fields(released), "json ") == []


def test_every_route(released):
    with kb.load(released) as base:
        build_site(base, released, Runtime())
    assert lost(surface.routes(released), "route ") == []


def test_a_check_of_ones_own(tmp_path, monkeypatch):
    (tmp_path / "shouting.py").write_text(SHOUTING)
    monkeypatch.setattr(checks, "__path__", [*checks.__path__, str(tmp_path)])
    base = build(tmp_path / "out", {"v1.30.0": {101: "ALL IS FASTER.", 102: "All is well."}})
    assert [finding.prs for finding in base.findings(check="shouting")] == [(101,)]
