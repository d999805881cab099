from dataclasses import replace

import pytest

from ingest.errors import InputError
from kb.model.replays import Outcome, Replay
from kb.replay.results import read_replays, write_replays

RAN = Replay(7, "TestAdd", Outcome.FAILS_THEN_PASSES, "sum_test.go", "1a2b", go="1.19.8")
PASSED = replace(RAN, outcome=Outcome.PASSES_BOTH)
STUCK = replace(RAN, outcome=Outcome.COULD_NOT_RUN, reason="too slow")


def test_shards_merge_from_files_and_nested_folders(tmp_path):
    other = replace(RAN, pr=8)
    for name, replay in (("one", other), ("two", RAN)):
        (tmp_path / name).mkdir()
        write_replays(tmp_path / name, replay.pr, [replay])
    assert read_replays([tmp_path]) == (RAN, other)
    assert read_replays([tmp_path / "one/pr-8.json", tmp_path / "one"]) == (other,)


@pytest.mark.parametrize(
    ("first", "second", "kept"), [(RAN, PASSED, PASSED), (STUCK, RAN, RAN), (RAN, STUCK, RAN)]
)
def test_a_later_result_wins_unless_it_could_not_run(tmp_path, first, second, kept):
    write_replays(tmp_path, 7, [first])
    write_replays(tmp_path, 7, [second])
    assert read_replays([tmp_path]) == (kept,)


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    write_replays(tmp_path, 7, [RAN])
    file = tmp_path / "pr-7.json"
    file.write_text(file.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert read_replays([file]) == (RAN,)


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
        read_replays([file])
    assert str(file) in str(error.value)
