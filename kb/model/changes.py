"""What a release changed: two sources, one from before it and one from after."""

from dataclasses import dataclass

from kb.model.evidence import EvidenceSource, Listing


@dataclass(frozen=True)
class ReleaseChange:
    after: EvidenceSource
    before: EvidenceSource | None = None
    is_direct: bool = False
    """No minor lies between the two. Otherwise any of those between may have made a difference."""

    @property
    def cache_key(self) -> str:
        """The names of the two releases are part of it, since reasons give them."""
        sides = filter(None, (self.before, self.after))
        return " ".join(
            [*(f"{side.release} {side.cache_key}" for side in sides), str(self.is_direct)]
        )

    def added(self, kind: str) -> Listing:
        """The names that are new."""
        earlier = self.before.listing(kind) if self.before else self.after.listing(kind)
        return {name: new for name, new in self.after.listing(kind).items() if name not in earlier}

    def with_another(self, kind: str, key: str) -> list[str]:
        """The names that are new, or that have another value for `key`."""
        earlier = self.before.listing(kind) if self.before else {}
        return [
            name
            for name, found in self.after.listing(kind).items()
            if name not in earlier or earlier[name][0].values.get(key) != found[0].values.get(key)
        ]
