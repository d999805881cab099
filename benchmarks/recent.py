"""The 41 whole trees of KB_RECENT_REPO, against one tree of each of its minors; and from the two,
a projection for kubernetes/kubernetes against what a free GitHub runner allows."""

from collections.abc import Callable, Iterator

from benchmarks.builds import MeasuredBuild, joined_build
from benchmarks.data import real_data
from benchmarks.measure import Ratio
from ingest.git.repository import Repository
from ingest.releases import in_order, minor

_REAL_MINORS, _REAL_TAGS = 37, 1030
# The real history has about 30,000 pull requests whose diffs are read; KB_REAL_REPO has 2,600.
_REAL_HISTORY_TIMES = 12
_RUNNER_MINUTES, _RUNNER_MEMORY_MEGABYTES, _RUNNER_CACHE_MEGABYTES = 360, 16_000, 10_000
_CLONE_MEGABYTES = 2000
_LAST_WITH_HISTORY = (1, 9)


def run() -> Iterator[Ratio]:
    notes = real_data("KB_CORPUS") / "recent-changelogs"
    with Repository(real_data("KB_RECENT_REPO")) as real:
        newest = {minor(tag): tag for tag in in_order(real.tags)}.values()
        few = MeasuredBuild(real, {tag: real.tags[tag] for tag in newest}, notes)
        fewest = MeasuredBuild(real, {tag: real.tags[tag] for tag in list(newest)[-2:]}, notes)
        every = MeasuredBuild(real, real.tags, notes)
        minors, tags = len(newest), len(real.tags)
    with Repository(real_data("KB_REAL_REPO")) as real:
        later = {
            tag: commit for tag, commit in real.tags.items() if minor(tag) > _LAST_WITH_HISTORY
        }
        without_history = MeasuredBuild(real, later, real_data("KB_CORPUS") / "changelogs")
    name = f"{tags} / {minors} whole trees"
    yield Ratio(f"{name}: time", every.first.seconds, few.first.seconds, round(tags / minors, 1))
    yield Ratio(f"{name}: memory", every.first.megabytes, few.first.megabytes, 3, "MB")
    yield Ratio(f"{name}: cache", every.cache_megabytes, few.cache_megabytes, None, "MB")

    def projected(figure: Callable[[MeasuredBuild], float]) -> float:
        """One more minor, one more tag and more history each cost what they do here."""
        per_minor = max(0, figure(few) - figure(fewest)) / (minors - 2)
        per_tag = max(0, figure(every) - figure(few)) / (tags - minors)
        history = max(0, figure(joined_build()) - figure(without_history))
        return (
            figure(few)
            + per_minor * (_REAL_MINORS - minors)
            + per_tag * (_REAL_TAGS - _REAL_MINORS)
            + history * _REAL_HISTORY_TIMES
        )

    minutes = projected(lambda build: build.first.seconds) / 60
    yield Ratio("projected first build / a job's time", minutes, _RUNNER_MINUTES, 1, "min")
    memory = projected(lambda build: build.first.megabytes)
    yield Ratio("projected memory / a runner's", memory, _RUNNER_MEMORY_MEGABYTES, 1, "MB")
    cache = projected(lambda build: build.cache_megabytes) + _CLONE_MEGABYTES
    yield Ratio(
        "projected cache and clone / GitHub's cache", cache, _RUNNER_CACHE_MEGABYTES, 1, "MB"
    )
