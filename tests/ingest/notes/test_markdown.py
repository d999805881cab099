import pytest

from ingest.notes.records import Form
from tests.ingest.notes.writing import cite, link, read_one, release

A, B, C = cite(101), cite(102), cite(103)


@pytest.mark.parametrize(
    ("body", "notes"),
    [
        (f"- One\n  more {A}\n- Two {B}", {"One\nmore": (101,), "Two": (102,)}),
        (f"- One\nlazy {A}", {"One\nlazy": (101,)}),
        (f"- One\n\n  more {A}", {"One\n\nmore": (101,)}),
        (f"- One\n\n{A}", {"One": (101,)}),
        (f"- One\n  - a\n  - b {A}", {"One\n- a\n- b": (101,)}),
        (f"- One {A}\n  - a\n  - b", {"One\n- a\n- b": (101,)}),
        (f"- Bug fixes\n  - a {A}\n  - b {B}", {"a": (101,), "b": (102,)}),
        (
            f"- Webhooks are now beta:\n  - a {A}\n  - b {B}",
            {"Webhooks are now beta:": (), "a": (101,), "b": (102,)},
        ),
        (f"- One {A}\n  - a\n  - Two {B}", {"One\n- a": (101,), "Two": (102,)}),
        (f"- One {A}\n - Two\n  - a {B}", {"One": (101,), "Two\n- a": (102,)}),
        (
            f" - One\n  - a {A}\n  - Two\n  - b {B}\n  - Three {C}",
            {"One\n- a": (101,), "Two\n- b": (102,), "Three": (103,)},
        ),
        (f"* One {A}* Two {B}", {"One": (101,), "Two": (102,)}),
        (f"- ## Foreign\n  ### Part\n  - a {A}", {"## Foreign\n### Part\n- a": (101,)}),
        (
            f"- One\n  ```\n  open {A}\n- Two {B}\n```",
            {"One\n```\nopen": (101,), "Two\n```": (102,)},
        ),
        (f"- One {A}\n\n```\n# shell\n- x\n```", {"One\n\n```\n# shell\n- x\n```": (101,)}),
        (f"<!--\n- Hidden {B}\n-->\n- One {A}", {"One": (101,)}),
        (f"- One\n  <!-- open {A}\n- Two {B}", {"One\n<!-- open": (101,), "Two": (102,)}),
        (
            f"A theme.\n\n- Uncited\n\n---\n- One {A}",
            {"A theme.": (), "Uncited": (), "One": (101,)},
        ),
    ],
)
def test_where_notes_start_and_end(tmp_path, body, notes):
    file = read_one(tmp_path, f"# v1.30.1\n\n### Feature\n\n{body}\n")
    assert {entry.text: entry.prs for entry in file.entries} == notes
    assert [heading.release for heading in file.headings] == ["v1.30.1"]


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("# v1.30.2", "v1.30.2"),
        ("## Kubernetes 1.30.2 (2024-06-11)", "v1.30.2"),
        ("# [v1.30.0-rc.1](https://example.com/v1.2.3)", "v1.30.0-rc.1"),
        ("v1.30.2\n=======", "v1.30.2"),
        ("# Kubernetes 1.30 Release Notes", "v1.30.3"),
        ("# Changelog since v1.30.2", "v1.30.3"),
        ("##### 1.9.1", "v1.30.3"),
        ("## Known Issues for v1.30.2", "v1.30.3"),
    ],
)
def test_release_headings(tmp_path, heading, expected):
    file = read_one(tmp_path, f"{release('v1.30.3', f'One {A}')}{heading}\n\n- Two {B}\n")
    assert file.entries[1].release == expected


CHANGELOG = f"""\
- [v1.30.1](#v1301)
  - [Downloads](#downloads)

# v1.30.1

## Downloads for v1.30.1

filename | hash
-------- | ----

## Changelog since v1.30.0-rc.2

## Important Security Information

### CVE-2030-1234: Logs leak

Anyone could read them.

### Affected Versions
- kubelet v1.30.0

**Fixed Versions**:

  - kubelet v1.30.1

Reported by someone.

- not a version

## Known Issues

- Pods may hang. ({link(900)})

## Urgent Upgrade Notes

### (No, really, you MUST read this before you upgrade)

- Drop the flag. {A}

## Changes by Kind

### API Change

- Added a field,
  see https://kep.k8s.io/42. {B} [SIG API Machinery and Node]
- No action required for cve-2030-9999. {C}

## Dependencies

### Added
- example.com/new: [v1.0.0](https://example.com/new)

### Changed
- example.com/same: abc1234 → v0.2.0

### Removed
- example.com/old: v3.0.0+incompatible
"""


def test_everything_that_a_changelog_says(tmp_path):
    file = read_one(tmp_path, CHANGELOG)
    advisory, issue, urgent, field, calm = file.entries
    assert (file.form, file.headings[0].since, file.unread) == (Form.CHANGELOG, "v1.30.0-rc.2", ())
    assert (advisory.cves, advisory.prose) == (("CVE-2030-1234",), True)
    assert [(a.title, a.affected, a.fixed) for a in file.advisories] == [
        ("Logs leak", ("kubelet v1.30.0",), ("kubelet v1.30.1",))
    ]
    assert (issue.prs, issue.mentions) == ((), (900,))
    assert (urgent.section, urgent.action_required) == ("Urgent Upgrade Notes", True)
    assert (field.kinds, field.sigs) == (("api-change",), ("API Machinery", "Node"))
    assert (field.links, field.source.line, field.end_line) == (("https://kep.k8s.io/42",), 44, 45)
    assert (calm.action_required, calm.cves) == (False, ("CVE-2030-9999",))
    assert [(change.module, change.old, change.new) for change in file.dependencies] == [
        ("example.com/new", None, "v1.0.0"),
        ("example.com/same", "abc1234", "v0.2.0"),
        ("example.com/old", "v3.0.0+incompatible", None),
    ]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n- ", "\n* "),
        lambda text: text.replace("\n", " \t\n"),
        lambda text: "# Our copy of the changelog\n\nKept by the platform team.\n\n" + text,
        lambda text: "Release notes\n" + text,
    ],
)
def test_files_as_people_save_them(tmp_path, resave):
    def notes(text):
        file = read_one(tmp_path, text)
        return [(e.release, e.prs, e.section, e.text.replace("* ", "- ")) for e in file.entries]

    assert notes(resave(CHANGELOG)) == notes(CHANGELOG)


@pytest.mark.parametrize(("shown", "target"), [(4101, 410), (410, 4101)])
def test_the_rest_of_the_file_settles_a_link_that_differs_from_its_text(tmp_path, shown, target):
    slip = f"One ({link(target, shown)}, @ann)"
    text = release("v1.30.0", slip) + release("v1.30.0-rc.0", f"One {cite(4101)}")
    assert read_one(tmp_path, text).entries[0].prs == (4101,)


def test_what_cannot_be_read_is_reported(tmp_path):
    file = read_one(tmp_path, "- Above every release\n\n" + release("v1.30.0", "One (#12o4, @ann)"))
    assert [unread.source.line for unread in file.unread] == [1, 9]
