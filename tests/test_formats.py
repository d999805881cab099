"""What users have stored opens whole. The files in fixtures/ never change."""

import lzma
import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

import kb
from ingest.runtime import Runtime
from kb.render.site.build import build_site
from kb.rules.load import read_rule
from kb.store import schema
from kb.store.reader import Store
from kb.store.results import REPLAYS
from kb.triage.baseline import read_baseline
from tests.rules.running import result_of
from tests.verify.rule_notes import SOURCE

FORMAT_1 = Path(__file__).with_name("fixtures") / "format-1"


@pytest.fixture
def stored(tmp_path):
    (tmp_path / "kb.sqlite").write_bytes(lzma.decompress((FORMAT_1 / "kb.sqlite.xz").read_bytes()))
    return tmp_path


def holds(read, written):
    """Whether nothing that was written is lost. Later releases may add fields."""
    if isinstance(written, dict):
        return all(key in read and holds(read[key], value) for key, value in written.items())
    if isinstance(written, list):
        return len(read) == len(written) and all(map(holds, read, written))
    return read == written


def test_every_record_of_a_knowledge_base(stored):
    kinds = {
        kind.name: kind for kind in vars(schema).values() if isinstance(kind, schema.RecordKind)
    }
    written = defaultdict(list)
    with closing(sqlite3.connect(stored / "kb.sqlite")) as db:
        for kind, body in db.execute("SELECT kind, body FROM records ORDER BY id"):
            written[kind].append(msgspec.json.decode(body))
    assert len(written) == 19
    for name, records in written.items():
        read = msgspec.to_builtins(Store(stored).all(kinds[name]))
        assert holds(read, records), name


def test_its_answers_and_its_site(stored):
    base = kb.load(stored)
    assert base.trace(131).backports == (131, 132, 133)
    assert base.contains(150, "v1.23.2").answer == "no"
    assert base.search("terminal pods")
    assert base.graph.has_edge("pr:131", "pr:130")
    build_site(base, stored, Runtime())
    assert "Unready" in (stored / "html/index.html").read_text()


def test_a_baseline_still_accepts_its_findings(sample_base):
    accepted = read_baseline(FORMAT_1 / "baseline.toml").accepted
    assert set(accepted) == {finding.id for finding in sample_base.findings(check="set-wording")}


def test_a_rule_file(repo):
    assert result_of(read_rule(FORMAT_1 / "rule.yaml"), repo, SOURCE).verdict == "holds"


def test_a_replays_result():
    outcomes = [replay.outcome for replay in REPLAYS.read([FORMAT_1 / "pr-150.json"])]
    assert outcomes == ["fails-then-passes", "passes-both-times"]
