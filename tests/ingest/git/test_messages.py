import pytest

from ingest.git.messages import read_message

MERGE = "Merge pull request #9000 from someone/"


@pytest.mark.parametrize(
    ("message", "originals"),
    [
        (f"{MERGE}automated-cherry-pick-of-#8001-upstream-release-1.9", [8001]),
        (f"{MERGE}automated-cherry-pick-of-#8001-#8002-origin-release-1.24", [8001, 8002]),
        (f"{MERGE}automated-cherry-pick-of-#8001-release-1.9-1519063711", [8001]),
        (f"{MERGE}automated-cherry-pick-of-8001-upstream-release-1.9", [8001]),
        (f"{MERGE}cherrypick-8001-1.9", [8001]),
        (f"{MERGE}backport-8001-to-release-1.30", [8001]),
        (f"{MERGE}topic\n\nCherry pick of #8001 #8002 on release-1.9.", [8001, 8002]),
        (
            f"{MERGE}topic\n\nAutomatic merge from submit-queue (batch tested with PRs 8001, 8002)",
            [],
        ),
        (f"{MERGE}automated-cherry-pick-of-#8001-up\n\nAutomated cherry pick of #8001: #7", [8001]),
        (f"{MERGE}topic\n\nPicks up a fix for #8001", []),
        (f"{MERGE}topic\n\nBackport of coreos/etcd#8001", []),
    ],
)
def test_the_originals_that_a_merge_names(message, originals):
    assert [mention.pr for mention in read_message(message).picked] == originals


@pytest.mark.parametrize(
    ("message", "reverted"),
    [
        (f"{MERGE}revert-8001-topic", [8001]),
        (f"{MERGE}topic\n\nUndo it\n\nReverts kubernetes/kubernetes#8001", [8001]),
        (f"{MERGE}topic\n\nPartially revert #8001", []),
        (f"{MERGE}topic\n\nDo not revert #8001", []),
    ],
)
def test_what_a_merge_reverts(message, reverted):
    assert [mention.pr for mention in read_message(message).reverted] == reverted


def test_a_squash_in_a_mirror():
    message = read_message(f"Escape the output (#8001)\r\n\r\nKubernetes-commit: {'a' * 40}")
    assert (message.pr, message.title, message.upstream) == (8001, "Escape the output", "a" * 40)
