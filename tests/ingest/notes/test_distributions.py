import pytest

from ingest.errors import InputError
from ingest.notes.reader import read_paths
from ingest.runtime import Runtime
from tests.ingest.notes.writing import cite, read_one

NOTES = f"""\
# :zap: Acme Release v7.0.0 for Metal :zap:

Our first release on this hardware.

## Changes compared to v6.1.0

### acme-operator [2.0.0](https://example.com)

### Fixed
- Restarts less. (#55, @bo)

### kubernetes [1.30.4](https://example.com)

#### Feature
- One {cite(101)}

##### Etcd v3.5.0 data corruption
Upgrade first.

### calico v3.1.0...v3.2.0
- Routes faster.
"""


def test_other_components_are_kept_apart(tmp_path):
    file = read_one(tmp_path, NOTES)
    shipped = file.distribution
    assert (shipped.name, shipped.release, shipped.kubernetes) == (
        "Acme Metal",
        "v7.0.0",
        "v1.30.4",
    )
    assert [(entry.component, entry.prs) for entry in file.entries] == [
        ("Acme Metal", ()),
        ("acme-operator", ()),
        (None, (101,)),
        (None, ()),
        ("calico", ()),
    ]
    assert not any(entry.kubernetes_release for entry in file.entries)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Acme 7.0.0\n- Kubernetes from v1.29.1 to [v1.30.4](x)", ("v7.0.0", "v1.30.4", "1.30")),
        ("# Acme 7.0.0\n- Our first with Kubernetes 1.30.", ("v7.0.0", None, "1.30")),
        ("# Acme 7.0.0\n- Faster.", ("v7.0.0", None, None)),
        ("# v1.30.4+k3s1\n- Faster.", ("v1.30.4+k3s1", "v1.30.4", "1.30")),
        ("# Acme 1.5.0\n## Kubernetes v1.30.4\n- Faster.", ("v1.5.0", "v1.30.4", "1.30")),
    ],
)
def test_what_a_distribution_ships(tmp_path, text, expected):
    shipped = read_one(tmp_path, text).distribution
    assert (shipped.release, shipped.kubernetes, shipped.minor) == expected


def test_a_second_release_is_not_filed_under_the_first(tmp_path):
    with pytest.raises(InputError, match=r"notes\.md:3 starts a second release"):
        read_one(tmp_path, "# Acme 7.0.1\n- Faster.\n# Acme 7.0.0\n- New.\n")


def test_pasted_text(tmp_path):
    lines = [
        "This release has Kubernetes 1.30.",
        "Added a flag. (#101, @ann)",
        "Added a flag. (#102, @ann)",
        "Bumped the image.",
        "Users need do nothing. (#103, @ann) [SIG Node]",
        "Changed a default. (#104, @ann)",
        "Dropped these metrics:",
        "- a_total",
        "b_total too (#105, @ann)",
        "Exposed a port. (#106, @ann)",
        "Fixed a leak. (#107, @ann)",
    ]
    file = read_one(tmp_path, "\n".join(lines), "acme-v7.0.0.txt")
    assert (file.distribution.name, file.distribution.minor) == ("acme", "1.30")
    assert [(e.prs, e.source.line, e.end_line) for e in file.entries] == [
        ((), 1, 1),
        ((101,), 2, 2),
        ((102,), 3, 3),
        ((103,), 4, 5),
        ((104,), 6, 6),
        ((105,), 7, 9),
        ((106,), 10, 10),
        ((107,), 11, 11),
    ]


def test_two_copies_of_a_release_are_one_distribution(tmp_path):
    (tmp_path / "bigcorp-metal-v7.0.0.txt").write_text("With Kubernetes 1.30.\nOne (#101, @ann)")
    (tmp_path / "notes.md").write_text(NOTES.replace("Acme", "Big Corp"))
    files = read_paths([tmp_path], None, Runtime())
    assert {(f.distribution.name, f.distribution.kubernetes) for f in files} == {
        ("Big Corp Metal", "v1.30.4")
    }
    assert {entry.distribution for file in files for entry in file.entries} == {"Big Corp Metal"}


def test_a_pasted_changelog_keeps_its_headings(tmp_path):
    text = "v1.30.4\nChanges by Kind\nFeature\nOne (#101, @ann)\nBug or Regression\nTwo (#102, @bo)"
    entries = read_one(tmp_path, text, "paste.txt").entries
    assert [(e.kubernetes_release, e.kinds, e.text) for e in entries] == [
        ("v1.30.4", ("feature",), "One"),
        ("v1.30.4", ("bug",), "Two"),
    ]
