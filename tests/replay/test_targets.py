import pytest

from ingest.errors import InputError
from kb.model.code import LinkedTest
from kb.model.history import Commit
from kb.replay.targets import Shard, Target


def test_shards_cover_each_pr_once_and_share_the_tests_evenly():
    tests = (LinkedTest("a_test.go", "TestA"),)
    targets = [Target(Commit("1a", pr, None), tests * (pr % 3 == 0), ()) for pr in range(18)]
    shards = [Shard(index, 3).of(targets) for index in (1, 2, 3)]
    assert sorted(target.commit.pr for shard in shards for target in shard) == list(range(18))
    assert [sum(len(target.tests) for target in shard) for shard in shards] == [2, 2, 2]


@pytest.mark.parametrize("text", ["0/4", "5/4", "1/0", "2", "a/b", "-1/4", ""])
def test_a_bad_shard_is_refused(text):
    with pytest.raises(InputError, match="I from 1 to N"):
        Shard.parse(text)
