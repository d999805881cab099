"""What one build passes on to the next."""

from dataclasses import dataclass

from kb.model.findings import Finding
from kb.model.releases import ReleaseInfo


@dataclass(frozen=True, slots=True)
class Remembered:
    """What earlier builds found and read, and this one did not check or read again."""

    findings: tuple[Finding, ...] = ()
    releases: tuple[ReleaseInfo, ...] = ()
