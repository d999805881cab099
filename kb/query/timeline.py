"""The known releases in order, and which of them hold a change that landed in one."""

from ingest import releases
from ingest.notes.records import Distribution, name_key
from kb.query.names import NotFoundError, unknown
from kb.store import schema
from kb.store.reader import Store


class Timeline:
    def __init__(self, store: Store) -> None:
        self.releases = {release.name: release for release in store.all(schema.RELEASE)}
        self.distributions = {f"{d.name}/{d.release}": d for d in store.all(schema.DISTRIBUTION)}
        self.listed = frozenset(name for name, info in self.releases.items() if info.listed)
        self.complete = frozenset(name for name, info in self.releases.items() if info.complete)
        self._places = {
            name: (releases.order(name), releases.minor(name)) for name in self.releases
        }
        self.newest = {releases.minor(name): name for name in self.releases}
        """The last release of each minor."""
        self.seen = self.listed | self.complete
        self._reach: dict[tuple[str, bool], frozenset[str]] = {}
        self._before: dict[str, frozenset[str]] = {}

    def reach(self, release: str, *, mainline: bool) -> frozenset[str]:
        """The releases that hold what `release` brought: the rest of its branch and, if that was
        still master, every later minor."""
        if (release, mainline) not in self._reach:
            start, branch = releases.order(release), releases.minor(release)
            self._reach[release, mainline] = frozenset(
                name
                for name, (version, minor) in self._places.items()
                if (mainline or minor == branch) and version >= start
            )
        return self._reach[release, mainline]

    def before(self, release: str) -> frozenset[str]:
        """The earlier releases of its minor, and those of earlier minors."""
        if release not in self._before:
            self._before[release] = frozenset(self.releases) - self.reach(release, mainline=True)
        return self._before[release]

    def select(self, selector: str) -> tuple[str, ...]:
        """The releases that a release, a minor or a distribution's release names."""
        if named := releases.select(selector, self.releases):
            return named
        return (self._distribution(selector).release,)

    def find(self, name: str) -> str | Distribution:
        """One release: Kubernetes', or a distribution's as `v18.0.0` or `name/v18.0.0`."""
        release = releases.canonical(name)
        if release in self.releases:
            return str(release)
        if named := releases.select(name, self.releases):
            raise NotFoundError(
                f"{name.strip()} is a minor. Name one release, such as {named[-1]}."
            )
        return self._distribution(name)

    def _distribution(self, name: str) -> Distribution:
        owner, _, version = name.strip().replace(" ", "/").rpartition("/")
        matches = [
            full
            for full, distribution in self.distributions.items()
            if distribution.release == releases.canonical(version)
            and name_key(distribution.name).startswith(name_key(owner))
        ]
        if len(matches) > 1:
            raise NotFoundError(f"{name} is ambiguous. Write {' or '.join(matches)}.")
        if not matches:
            raise unknown("release", name, [*reversed(self.releases), *self.distributions])
        return self.distributions[matches[0]]
