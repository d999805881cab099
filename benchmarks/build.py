"""A first build of the real trees with all changelogs, against one parse of their Go; and later
builds, against the first."""

from collections.abc import Iterator

from benchmarks.builds import joined_build, site_stage
from benchmarks.measure import Ratio, parse_seconds
from benchmarks.patches import add_patch

_TREES = ("v1.9.6", "v1.19.2", "v1.23.13", "v1.28.7")
_MOST_MEGABYTES = 1500


def run() -> Iterator[Ratio]:
    parse = sum(map(parse_seconds, _TREES))
    build, site = joined_build(), site_stage()
    first, peak = build.first.seconds, max(build.first.megabytes, site.megabytes)
    yield Ratio("first build with the site / one parse of the Go", first + site.seconds, parse, 2)
    yield Ratio("its memory / 1.5 GB", peak, _MOST_MEGABYTES, 1, "MB")
    unchanged = build.again("--no-site")
    yield Ratio("build after no change / first build, no site", unchanged.seconds, first, 0.1)
    add_patch(build.repository, build.notes / "CHANGELOG-1.28.md")
    patched = build.again("--no-site")
    yield Ratio("build after a new patch / first build, no site", patched.seconds, first, 0.1)
