"""What takes the place of code that a tree does not hold, or that has no bearing on a result.

Most of it is Go, in `library/`. Only what needs Python's help is here.
"""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from kb.evaluator import formatting, go_regexp, go_strings, members, runes
from kb.evaluator.errors import PanicError
from kb.evaluator.functions import Native
from kb.evaluator.sources import SourceFile
from kb.evaluator.values import UnknownValue, Value, from_text, to_text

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


_NATIVE: dict[str, Callable[..., Value]] = {
    "errors.assignIfOfType": members.assign_if_of_type,
    "fmt.positionsOfWrapped": formatting.positions_of_wrapped,
    "fmt.Sprint": formatting.sprint,
    "fmt.Sprintf": formatting.sprintf,
    "path.IsAbs": lambda path: path.startswith("/"),
    "strconv.Itoa": lambda number: str(int(number)),
    **{f"regexp.{name}": run for name, run in go_regexp.FUNCTIONS.items()},
    **{f"strings.{name}": run for name, run in go_strings.FUNCTIONS.items()},
    **{f"unicode.{name}": run for name, run in runes.UNICODE.items()},
    "unicode/utf8.RuneCountInString": lambda string: len(runes.characters(string)),
    "unicode/utf8.ValidString": lambda string: from_text(to_text(string)) == string,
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
