"""What takes the place of code that a tree does not hold, or that has no bearing on a result.

Most of it is Go, in `library/`. Only what needs Python's help is here.
"""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from kb.evaluator import formatting
from kb.evaluator.errors import PanicError
from kb.evaluator.functions import Native
from kb.evaluator.sources import SourceFile
from kb.evaluator.types import STRING, Type
from kb.evaluator.values import (
    Slice,
    UnknownValue,
    Value,
    from_text,
    known,
    slice_of,
    to_text,
    within_limit,
)

_INERT_PACKAGE = re.compile(
    r"""
      context | log
    | k8s\.io/klog (?:/v2)? | github\.com/golang/glog | github\.com/go-logr/logr
    | k8s\.io/apimachinery/pkg/util/runtime     # HandleError and HandleCrash
    | k8s\.io/utils/trace | go\.opentelemetry\.io/.* | github\.com/prometheus/.*
    | k8s\.io/.*/metrics                        # k8s.io/component-base/metrics
    """,
    re.VERBOSE,
)
# package sets // import "k8s.io/apimachinery/pkg/util/sets"
_IMPORT_COMMENT = re.compile(rb'^package \w+ // import "(.+)"', re.MULTILINE)
_STRINGS = Type("slice", element=STRING)


def is_inert(import_path: str) -> bool:
    return bool(_INERT_PACKAGE.fullmatch(import_path))


def inert_result(called: UnknownValue) -> Value:
    """What a call into logging, metrics or the like gives."""
    name = called.name.rpartition(".")[2]
    if name.startswith(("Fatal", "Exit", "Panic")):
        raise PanicError(f"it calls {name}")
    return False if name == "Enabled" else called


@cache
def library() -> dict[str, SourceFile]:
    """The stand-in packages, by import path."""
    files = sorted(Path(__file__).with_name("library").glob("*.go"))
    contents = (file.read_bytes() for file in files)
    return {
        path.decode(): SourceFile(content)
        for content in contents
        for path in _IMPORT_COMMENT.findall(content)
    }


def _split(string: str, separator: str) -> Slice:
    pieces = string.split(separator) if separator else map(from_text, to_text(string))
    return slice_of(_STRINGS, pieces)


def _join(pieces: Slice, separator: str) -> str:
    strings = [known(piece) for piece in pieces.values()]
    within_limit(sum(map(len, strings)) + len(separator) * len(strings))
    return separator.join(strings)


def _on_text(change: Callable[[str], str]) -> Callable[[str], str]:
    return lambda string: from_text(change(to_text(string)))


_NATIVE: dict[str, Callable[..., Value]] = {
    "fmt.Sprint": formatting.sprint,
    "fmt.Sprintf": formatting.sprintf,
    "strconv.Itoa": lambda number: str(int(number)),
    "strings.Contains": lambda string, part: part in string,
    "strings.EqualFold": lambda left, right: to_text(left).lower() == to_text(right).lower(),
    "strings.HasPrefix": str.startswith,
    "strings.HasSuffix": str.endswith,
    "strings.Index": str.find,
    "strings.Join": _join,
    "strings.Split": _split,
    "strings.ToLower": _on_text(str.lower),
    "strings.ToUpper": _on_text(str.upper),
    "strings.Trim": lambda string, cut: from_text(to_text(string).strip(to_text(cut))),
    "strings.TrimPrefix": str.removeprefix,
    "strings.TrimSpace": _on_text(str.strip),
    "strings.TrimSuffix": str.removesuffix,
}


def native(import_path: str, name: str) -> Native | None:
    """A function of Go's own library. An unknown argument makes its result unknown."""
    label = f"{import_path}.{name}"
    if label not in _NATIVE:
        return None

    def run(*arguments: Value) -> Value:
        unknown = (argument for argument in arguments if isinstance(argument, UnknownValue))
        return next(unknown, None) or _NATIVE[label](*arguments)

    return Native(label, run)
