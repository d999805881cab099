from dataclasses import replace

import pytest

from ingest.errors import InputError
from kb.model.replays import Replay, ReplayOutcome
from kb.store.results import REPLAYS

RAN = Replay(7, "TestAdd", ReplayOutcome.FAILS_THEN_PASSES, "sum_test.go", "1a2b", go="1.19.8")
PASSED = replace(RAN, outcome=ReplayOutcome.PASSES_BOTH)
STUCK = replace(RAN, outcome=ReplayOutcome.COULD_NOT_RUN, reason="too slow")


def test_shards_merge_from_files_and_nested_folders(tmp_path):
    other = replace(RAN, pr=8)
    for name, replay in (("one", other), ("two", RAN)):
        (tmp_path / name).mkdir()
        REPLAYS.add(tmp_path / name / f"pr-{replay.pr}.json", [replay])
    assert REPLAYS.read([tmp_path]) == (RAN, other)
    assert REPLAYS.read([tmp_path / "one/pr-8.json", tmp_path / "one"]) == (other,)


@pytest.mark.parametrize(
    ("first", "second", "kept"), [(RAN, PASSED, PASSED), (STUCK, RAN, RAN), (RAN, STUCK, RAN)]
)
def test_a_later_result_wins_unless_it_could_not_run(tmp_path, first, second, kept):
    REPLAYS.add(tmp_path / "pr-7.json", [first])
    REPLAYS.add(tmp_path / "pr-7.json", [second])
    assert REPLAYS.read([tmp_path]) == (kept,)


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    REPLAYS.add(tmp_path / "pr-7.json", [RAN])
    file = tmp_path / "pr-7.json"
    file.write_text(file.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert REPLAYS.read([file]) == (RAN,)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot read"),
        (b"", "is not a result file"),
        (b"\xff\xfe\x00", "is not a result file"),
        (b"[]", "is not a result file"),
        (b'{"format": 1, "replays": [{"pr": 7}]}', "missing required field `name`"),
        (b'{"format": 2, "runs": []}', "has result format 2, and this kb reads format 1"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, message):
    file = tmp_path / "bad.json"
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(InputError, match=message) as error:
        REPLAYS.read([file])
    assert str(file) in str(error.value)
