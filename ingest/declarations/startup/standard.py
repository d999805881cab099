"""Stand-ins for the few built-in and library functions that names and defaults are made with."""

import posixpath
import re
from collections.abc import Callable
from functools import partial

from ingest.declarations.startup.objects import (
    ZERO,
    Labelled,
    MapValue,
    Native,
    Object,
    address_of,
    as_constant,
    items_of,
    known_text,
    plain,
)
from ingest.declarations.startup.progress import WalkProgress
from ingest.declarations.values import STANDARD_CONSTANTS, apply

# ptr.To, pointer.Int32 and pointer.BoolPtr; not ptr.Deref or pointer.Int32Equal.
_POINTER_PACKAGES = ("/ptr", "/pointer")
_POINTER_MAKER = re.compile(r"To|(?:String|Bool|U?[Ii]nt\d*|Float\d+|Duration)(?:Ptr)?")
_ON_STRINGS: dict[tuple[str, str], Callable[..., Object]] = {
    ("strings", "ToLower"): str.lower,
    ("strings", "ToUpper"): str.upper,
    ("strings", "TrimSpace"): str.strip,
    ("strings", "Index"): str.find,
    ("strings", "Contains"): str.__contains__,
    ("strings", "HasPrefix"): str.startswith,
    ("strings", "HasSuffix"): str.endswith,
    ("strings", "TrimPrefix"): str.removeprefix,
    ("strings", "TrimSuffix"): str.removesuffix,
    ("strings", "Replace"): str.replace,
    ("strings", "ReplaceAll"): str.replace,
    ("strings", "Split"): str.split,
    ("path", "Join"): lambda *steps: posixpath.normpath("/".join(filter(None, steps))),
    ("net", "ParseIP"): str,
    ("k8s.io/utils/net", "ParseIPSloppy"): str,
}
_ON_STRINGS["path/filepath", "Join"] = _ON_STRINGS["path", "Join"]
# What these do to a text changes no word of it.
_SAME_TEXT = re.compile(r".*/(?:i18n\.T|templates\.(?:LongDesc|Examples)|dedent\.Dedent)")
_LOGGERS = ("k8s.io/klog", "github.com/golang/glog")
_LONGEST = 4000
"""Of a slice or a text. A loop that doubles one would otherwise fill the memory."""


def adds_no_flags(import_path: str) -> bool:
    """Whether a package is of Go's own library, or only logs what it is given."""
    return "." not in import_path.partition("/")[0] or import_path.startswith(_LOGGERS)


def standard_member(import_path: str, name: str, progress: WalkProgress) -> Object:
    """A constant or function of another project; None where kb has no stand-in."""
    match import_path, name:
        case "os", "Args":
            return [None]
        case "os", "Getenv":
            return partial(_unset_variable, progress)
        case "os", "LookupEnv":
            return lambda *name: None if _unset_variable(progress, *name) is None else ("", False)
        case "unsafe", "Pointer":
            return lambda pointer=None, *_: pointer
        case "runtime", "GOOS":
            return "linux"
        case "strings", "Join":
            return _join
        case ("sort", _) | ("slices", "Sort"):
            return _sort
        case ("fmt", "Sprintf") | ("time", "Duration"):
            return lambda *values: apply(import_path, name, [as_constant(v) for v in values])
        case key if key in _ON_STRINGS:
            return partial(_on_strings, _ON_STRINGS[key])
    if import_path.endswith(_POINTER_PACKAGES) and _POINTER_MAKER.fullmatch(name):
        return lambda value=None, *_: address_of(value)
    if import_path.startswith(_LOGGERS) and name != "InitFlags":
        return lambda *_: None
    if _SAME_TEXT.fullmatch(f"{import_path}.{name}"):
        return lambda words=None, *_: words
    return STANDARD_CONSTANTS.get((import_path, name))


def _unset_variable(progress: WalkProgress, name: Object = None, *_: Object) -> str | None:
    """Kubernetes' own switches are taken to be unset. `HOME` and its like are unknown."""
    variable = known_text(name) or ""
    if "KUBE" not in variable:
        return None
    progress.variable_read = variable
    return ""


def _on_strings(function: Callable[..., Object], *values: Object) -> Object:
    known = [v if isinstance(v, int) else known_text(v) for v in values]
    if None in known or sum(len(str(part)) for part in known) > _LONGEST:
        return None
    try:
        return function(*known)
    except (TypeError, ValueError):  # Go that does not compile, or an empty separator
        return None


def _join(items: Object = None, separator: Object = None, *_: Object) -> Object:
    known = items_of(items)
    if known is None:
        return None
    return _on_strings(lambda between, *words: between.join(words), separator, *known)


def _sort(items: Object = None, *_: Object) -> None:
    """The order of anything but strings shows in no name or default."""
    known = items_of(items)
    if known and all(map(known_text, known)):
        known.sort(key=plain)


def _length(value: Object = None, *_: Object) -> int | None:
    value = plain(value)
    if isinstance(value, MapValue):
        return None if value.is_open else len(value.cells)
    known = known_text(value)
    sized = items_of(value) if known is None else known
    return None if sized is None else len(sized)


def _append(items: Object = None, *more: Object) -> Object:
    known = items_of(items)
    is_unknown = known is None or ... in more or len(known) > _LONGEST
    longer = None if is_unknown else [*(known or ()), *more]
    return Labelled(items.type, longer) if isinstance(items, Labelled) else longer


def _delete(entries: Object = None, key: Object = None, *_: Object) -> None:
    if isinstance(entries := plain(entries), MapValue):
        entries.is_open |= known_text(key) is None
        entries.cells.pop(known_text(key), ZERO)


BUILT_IN: dict[str, Native] = {"len": _length, "append": _append, "delete": _delete}
