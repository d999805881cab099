"""A repository with release branches, for tests of backports and audits."""

BROKEN = """package dock

func Limit(pods int) int {
	limit := pods * factorOfTheOldRelease
	return limit
}
"""
FIXED = BROKEN.replace("pods * factorOfTheOldRelease", "clampToTheQuota(pods)")
DOCK = "pkg/dock/dock.go"


def branched(repo, *minors, files=None):
    """`master`, and for each minor a branch with its v1.N.0."""
    repo.commit(files or {DOCK: BROKEN})
    for minor in minors:
        repo.merge(minor, {"VERSION": f"1.{minor}"}, title=f"Prepare 1.{minor}")
        repo.git("branch", f"release-1.{minor}")
        repo.git("tag", f"v1.{minor}.0")
    return repo


def pick(repo, pr, original, release, files):
    """An automated cherry-pick, and the release that ships it."""
    branch = f"release-{release[1:].rpartition('.')[0]}"
    repo.git("checkout", "-q", branch)
    repo.merge(pr, files, branch=f"automated-cherry-pick-of-#{original}-upstream-{branch}")
    repo.git("tag", release)
    repo.git("checkout", "-q", "master")
