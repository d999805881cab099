"""Maps: the YAML files in which the release team overrides a pull request's note.

The fields are those of `ReleaseNotesMap` in pkg/notes/notes_map.go of kubernetes/release.
"""

import json
import re
from collections.abc import Iterator
from pathlib import PurePath

import msgspec
import yaml

from ingest.errors import InputError
from ingest.notes.records import IgnoredKey, NoteMap, Overrides, Source
from ingest.notes.text import MAX_NOTE_LENGTH, require_note_length

SUFFIXES = (".yaml", ".yml")
MAP_KEYS = ("pr", "commit", "releasenote", "datafields", "pr_body")
NOTE_KEYS = (
    *("text", "documentation", "author", "areas", "kinds", "sigs"),
    *("feature", "action_required", "do_not_publish"),
)
_MAX_LENGTH = 4 * MAX_NOTE_LENGTH
"""A map holds a note and the description of its pull request, both indented."""
_SWITCHES = ("action_required", "do_not_publish")
_NULL = "tag:yaml.org,2002:null"


def is_map(path: str | PurePath) -> bool:
    return PurePath(path).suffix.lower() in SUFFIXES


def read_maps(text: str, path: str) -> list[NoteMap]:
    """The maps of a file, which may hold several YAML documents."""
    return [_map(document, text, path) for document in _documents(text, path)]


def text_scalar(text: str, source: Source) -> yaml.ScalarNode | None:
    """The YAML value of the note's text that starts on this line of a map file."""
    for document in _documents(text, source.path):
        node = _text_node(document, text, source.path)
        if node and _line(text, node.start_mark.index) == source.line:
            return node
    return None


def new_map(pr: int, text: str) -> str:
    """A map that overrides only the wording.

    >>> print(new_map(101, "Added `--max-pods`."), end="")
    pr: 101
    releasenote:
      text: |-
        Added `--max-pods`.
    """
    return _dumped({"pr": pr, "releasenote": {"text": _Verbatim(text)}})


def with_text_added(content: str, source: Source, text: str) -> str:
    """A map file in which the map at `source`, which had no wording, has this one."""
    for document in _documents(content, source.path):
        fields = _fields(document, content, source.path)
        if "pr" in fields and _source(fields["pr"], content, source.path) == source:
            break
    parent = fields.get("releasenote", document)
    added: dict[str, object] = {"text": _Verbatim(text)}
    if parent is document:
        added = {"releasenote": added}
    if isinstance(parent, yaml.MappingNode) and parent.flow_style:
        at = parent.start_mark.index + 1
        return f"{content[:at]}{json.dumps(added, ensure_ascii=False)[1:-1]}, {content[at:]}"
    first_key = parent.value[0][0].start_mark
    line_end = match[0] if (match := re.search(r"\r\n?|\n", content)) else "\n"
    indented = _dumped(added).replace("\n", line_end + " " * first_key.column)
    return content[: first_key.index] + indented + content[first_key.index :]


def _dumped(fields: dict[str, object]) -> str:
    return yaml.dump(fields, Dumper=_MapDumper, sort_keys=False, allow_unicode=True)


class _Verbatim(str):
    """Text to write as a block, in which a person need not escape anything."""


class _MapDumper(yaml.SafeDumper):
    pass


_MapDumper.add_representer(
    _Verbatim, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, "|")
)


def _documents(text: str, path: str) -> list[yaml.Node]:
    if len(text) > _MAX_LENGTH:
        raise InputError(f"{path} is longer than a map's limit of {_MAX_LENGTH:,} characters.")
    try:
        documents = list(yaml.compose_all(text, yaml.SafeLoader))
    except yaml.MarkedYAMLError as error:
        line = _line(text, error.problem_mark.index) if error.problem_mark else 1
        raise _broken(Source(path, line), f"{error.problem}") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise _broken(Source(path, 1), str(error).partition("\n")[0]) from error
    return [document for document in documents if document.tag != _NULL]


def _map(document: yaml.Node, text: str, path: str) -> NoteMap:
    fields = _fields(document, text, path)
    note = _fields(fields["releasenote"], text, path) if "releasenote" in fields else {}
    source = _source(fields.get("pr", document), text, path)
    try:
        pr = msgspec.convert(_plain(fields["pr"]), int, strict=False) if "pr" in fields else None
        wanted = {key: _plain(note[key]) for key in Overrides.__match_args__ if key in note}
        for key in wanted.keys() & _SWITCHES:
            wanted[key] = yaml.SafeLoader.bool_values.get(str(wanted[key]).lower(), wanted[key])
        overrides = msgspec.convert(wanted, Overrides, strict=False)
        msgspec.json.encode(overrides)  # YAML can escape half a character, which is no text.
    except (msgspec.ValidationError, UnicodeError) as error:
        raise _broken(source, str(error)) from error
    ignored = [*_ignored(document, MAP_KEYS, text, path)]
    if "releasenote" in fields:
        ignored += _ignored(fields["releasenote"], NOTE_KEYS, text, path)
    if not (node := _text_node(document, text, path)):
        return NoteMap(pr, source, overrides, tuple(ignored))
    require_note_length(len(node.value), source)
    last_line = _line(text, len(text[: node.end_mark.index].rstrip()))
    return NoteMap(pr, source, overrides, tuple(ignored), _source(node, text, path), last_line)


def _text_node(document: yaml.Node, text: str, path: str) -> yaml.ScalarNode | None:
    note = _fields(document, text, path).get("releasenote")
    node = _fields(note, text, path).get("text") if note else None
    return node if isinstance(node, yaml.ScalarNode) else None


def _fields(node: yaml.Node, text: str, path: str) -> dict[str, yaml.Node]:
    """The keys that have a value. The release tool refuses a key that stands twice."""
    if not isinstance(node, yaml.MappingNode):
        raise _broken(_source(node, text, path), "expected keys such as `pr:` or `text:`")
    fields: dict[str, yaml.Node] = {}
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode) or key.value in fields:
            raise _broken(_source(key, text, path), "a key is repeated, or is no plain word")
        fields[key.value] = value
    return {key: value for key, value in fields.items() if value.tag != _NULL}


def _plain(node: yaml.Node) -> object:
    """A scalar or a list of them, as written: `text: No` is text, as it is for the release tool."""
    if isinstance(node, yaml.SequenceNode):
        return [item.value if isinstance(item, yaml.ScalarNode) else {} for item in node.value]
    return node.value if isinstance(node, yaml.ScalarNode) else {}


def _ignored(node: yaml.Node, known: tuple[str, ...], text: str, path: str) -> Iterator[IgnoredKey]:
    for key, _ in node.value:
        if key.value not in known:
            yield IgnoredKey(key.value, _source(key, text, path))


def _source(node: yaml.Node, text: str, path: str) -> Source:
    return Source(path, _line(text, node.start_mark.index))


def _line(text: str, index: int) -> int:
    """PyYAML's own count takes some Unicode separators for line ends, as editors do not."""
    return max(text.count("\n", 0, index), text.count("\r", 0, index)) + 1


def _broken(source: Source, cause: str) -> InputError:
    return InputError(f"{source} is not a valid map: {cause}. Mend it, or move it out of maps/.")
