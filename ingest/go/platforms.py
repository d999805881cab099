"""Whether Go compiles a file for an operating system, by its name and its build constraint."""

import re

_BUILD_LINE = re.compile(rb"^//(?:go:build| \+build) (.*)", re.MULTILINE)
_HEADER_BYTES = 2000
_SUFFIX = re.compile(
    r"_(test|linux|windows|darwin|freebsd|openbsd|amd64|arm|arm64|s390x|ppc64le)\.go$"
)
_TAGS = {"linux": ("linux", "unix", "amd64", "cgo"), "windows": ("windows", "amd64")}


def is_built(path: str = "", source: bytes = b"", system: str = "linux") -> bool:
    """Whether the file is part of a program for `linux` or `windows`, as far as is given.

    >>> is_built("a_windows.go"), is_built(source=b"//go:build !linux && !js", system="windows")
    (False, True)
    """
    tags = _TAGS[system]
    suffix = _SUFFIX.search(path)
    if suffix and suffix[1] not in tags:
        return False
    match = _BUILD_LINE.search(source, 0, _HEADER_BYTES)
    if match is None:
        return True
    # `a && !b || c` and the older `a,!b c` both become the older form.
    constraint = re.sub(r"\s*&&\s*", ",", match[1].decode(errors="replace"))
    return any(
        all((tag.lstrip("!") in tags) != tag.startswith("!") for tag in needed.split(","))
        for needed in re.sub(r"[()|]", "", constraint).split()
    )
