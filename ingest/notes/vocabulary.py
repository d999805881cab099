"""The words with which Kubernetes' notes name their sections, kinds and SIGs."""

import re
from collections.abc import Iterable

KIND_HEADINGS = {
    "api change": "api-change",
    "api changes": "api-change",
    "bug fixes": "bug",
    "bug or regression": "bug",
    "dependency": "dependency",
    "deprecation": "deprecation",
    "deprecations": "deprecation",
    "deprecations and removals": "deprecation",
    "design": "design",
    "documentation": "documentation",
    "failing test": "failing-test",
    "feature": "feature",
    "features": "feature",
    "new features": "feature",
    "notable features": "feature",
    "other (bug, cleanup or flake)": "cleanup",
    "other (cleanup or flake)": "cleanup",
}

KIND_SECTIONS = {
    "deprecation": "Deprecation",
    "api-change": "API Change",
    "feature": "Feature",
    "design": "Design",
    "documentation": "Documentation",
    "failing-test": "Failing Test",
    "bug": "Bug or Regression",
    "regression": "Bug or Regression",
    "dependency": "Dependency",
    "cleanup": "Other (Cleanup or Flake)",
    "flake": "Other (Cleanup or Flake)",
}
"""Where the release tools list a note: under the first of these kinds that it has."""

URGENT_SECTION = "Urgent Upgrade Notes"
UNCATEGORIZED_SECTION = "Uncategorized"
URGENT_HEADINGS = ("action required", "urgent upgrade notes", "before upgrading")
URGENT_SUBTITLE = "(no, really"
ADVISORIES_HEADING = "important security information"
KNOWN_ISSUES_HEADING = "known issues"
MODULE_HEADINGS = frozenset({"dependencies", "detailed go dependency changes"})
MODULE_CHANGE_HEADINGS = frozenset({"added", "changed", "removed"})
HEADINGS_WITHOUT_NOTES = (
    "downloads",
    "source code",
    "client binaries",
    "server binaries",
    "node binaries",
    "container images",
    "table of contents",
    "previous releases included",
)
"""Sections of tables and links, which hold no notes."""

TEMPLATE_HEADINGS = frozenset(
    {"changes by kind", "other notable changes", "uncategorized", "urgent upgrade notes"}
    | {"action required", ADVISORIES_HEADING, KNOWN_ISSUES_HEADING}
    | KIND_HEADINGS.keys()
)
"""The headings of a generated changelog or draft."""

TITLE_WORDS = frozenset(
    {"kubernetes", "k8s", "release", "notes", "changelog", "draft", "for", "of", "the", "version"}
)
"""What may stand beside a version that is Kubernetes' own, in a heading or a file name."""

_SIGS = (
    "API Machinery", "Apps", "Architecture", "Auth", "Autoscaling", "AWS", "Azure", "CLI",
    "Cloud Provider", "Cluster Lifecycle", "Contributor Experience", "Docs", "Etcd", "GCP",
    "Instrumentation", "K8s Infra", "Multicluster", "Network", "Node", "OpenStack", "Release",
    "Scalability", "Scheduling", "Security", "Storage", "Testing", "UI", "VMware", "Windows",
)  # fmt: skip
SIGS = {name.lower(): name for name in _SIGS}

_SIG_SEPARATOR = re.compile(r",|\band\b|\bSIG\b")


def kind_labels(kinds: Iterable[str]) -> tuple[str, ...]:
    """Kinds as Kubernetes' labels spell them.

    >>> kind_labels(["Bug", "kind/bug", "API Change"])
    ('bug', 'api-change')
    """
    names = (kind.strip().lower().removeprefix("kind/") for kind in kinds)
    return tuple(dict.fromkeys(re.sub(r"[ _]", "-", name) for name in names if name))


def sig_names(listing: str) -> tuple[str, ...]:
    """The SIGs of a list or label, spelled as changelogs spell them.

    >>> sig_names("SIG Apps, and SIG CLI"), sig_names("api-machinery")
    (('Apps', 'CLI'), ('API Machinery',))
    """
    names = (part.replace("-", " ").strip(" .") for part in _SIG_SEPARATOR.split(listing))
    return tuple(SIGS.get(name.lower(), name.title()) for name in names if name)
