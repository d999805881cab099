"""A move is no removal."""

import pytest

from tests.building import build

OLD = "pkg/mount/mount_windows.go"


def go(name, result=1):
    return f"package p\n\nfunc {name}() int {{\n\treturn {result}\n}}\n"


@pytest.mark.parametrize(
    ("steps", "fate"),
    [
        (
            [
                {
                    "pkg/sub/sub_linux.go": go("findPrefix"),
                    "pkg/sub/sub_windows.go": go("findPrefix"),
                }
            ],
            ("moved", "pkg/sub/sub_windows.go", None),
        ),
        (
            [{}, {"staging/mount-utils/mount_windows.go": go("findPrefix")}],
            ("moved", "staging/mount-utils/mount_windows.go", None),
        ),
        ([{"pkg/sub/sub.go": go("FindPrefix")}, {}], ("moved", "pkg/sub/sub.go", "FindPrefix")),
        (
            [{"pkg/a/a.go": go("findPrefix"), "pkg/b/b.go": go("findPrefix")}, {}],
            ("unchecked", None, None),
        ),
        ([{}, {"pkg/dns/names.go": go("findPrefix")}], ("gone", None, None)),
        ([{}], ("gone", None, None)),
    ],
    ids=["one for each system", "back from vendor", "exported", "two homes", "namesake", "gone"],
)
def test_what_becomes_of_a_symbol(repo, tmp_path, steps, fate):
    repo.commit({OLD: go("findPrefix")})
    repo.merge(10, {OLD: go("findPrefix", 2)})
    repo.git("tag", "v1.30.0")
    (repo.path / OLD).unlink()
    for number, files in enumerate(steps, 31):
        repo.commit(files, tag=f"v1.{number}.0")
    [link] = build(tmp_path, {"v1.30.0": {10: "Mended the prefix."}}, repo.path).trace(10).symbols
    assert (link.presence, link.now_at, link.now_named) == fate


def test_a_method_that_is_exported_in_place_is_not_gone(repo, tmp_path):
    repo.commit({OLD: go("(m *Mounter) findPrefix")})
    repo.merge(10, {OLD: go("(m *Mounter) findPrefix", 2)})
    repo.git("tag", "v1.30.0")
    repo.commit({OLD: go("(m *Mounter) FindPrefix", 2)}, tag="v1.31.0")
    base = build(tmp_path, {"v1.30.0": {10: "Mended the prefix."}}, repo.path)
    *_, last = base.symbol("Mounter.findPrefix").history_lines()
    assert last == f"Mounter.findPrefix v1.31.0 moved {OLD} as Mounter.FindPrefix"
