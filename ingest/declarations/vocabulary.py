"""Whether a word occurs in a tree at all: absence confirms a removal, presence excuses a name."""

import re
import string
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

from msgspec import Struct

from ingest.declarations.layout import is_own_go, is_script, is_test
from ingest.declarations.records import Origin, Place
from ingest.git.extraction import extract
from ingest.git.tree import Tree
from ingest.go.syntax import is_generated
from ingest.runtime import Runtime

# Cuts Go into code, strings and comments in turn. `re.split` gives None for the one not matched.
_STRING_OR_COMMENT = re.compile(
    rb"""
    (?=["'`/]) (?: ( "(?:[^"\\\n]++|\\.)*+"? | '(?:[^'\\\n]++|\\.)*+'? | `[^`]*+`? )
                 | ( //[^\n]*+(?:\s*+//[^\n]*+)*+ | /\*.*?(?:\*/|\Z) ) )
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(rb"\\[nt]")
_JOINERS = b"./-"
_LONGEST_WORD = 120


def _keeping(characters: bytes) -> bytes:
    """A table for `bytes.translate` that turns every other byte into a space."""
    return bytes(byte if byte in characters else ord(" ") for byte in range(256))


_LETTERS = f"{string.ascii_letters}{string.digits}_".encode()
_IDENTIFIERS = _keeping(_LETTERS)
_RUNS = _keeping(_LETTERS + _JOINERS)


class Words(Struct, frozen=True, array_like=True, gc=False):
    """A file's distinct words, with spaces between them."""

    code: str = ""
    comments: str = ""


class TreeVocabulary:
    """Implements `Vocabulary`."""

    def __init__(self, tree: Tree, runtime: Runtime) -> None:
        self._tree, self._runtime = tree, runtime

    @property
    def unread(self) -> tuple[str, ...]:
        return self._read[1]

    def origin(self, word: str) -> Origin | None:
        found = self._read[0].get(word)
        return found[0] if found else None

    def place(self, word: str) -> Place | None:
        if word not in self._read[0]:
            return None
        origin, path, blob = self._read[0][word]
        content = dict(self._tree.repository.blobs([blob])).get(blob, b"")
        if origin in (Origin.CODE, Origin.TEST):
            content = _STRING_OR_COMMENT.sub(lambda m: m[1] or b"\n" * m[0].count(b"\n"), content)
        found = re.search(rb"\b%b\b" % re.escape(word.encode()), _ESCAPE.sub(b" ", content))
        return Place(path, 1 + (found.string.count(b"\n", 0, found.start()) if found else 0))

    def words(self) -> Mapping[str, Origin]:
        return {word: found[0] for word, found in self._read[0].items()}

    @cached_property
    def _read(self) -> tuple[dict[str, tuple[Origin, str, str]], tuple[str, ...]]:
        """Each word with its strongest origin, path and blob; and the files that are missing."""
        index: dict[str, tuple[Origin, str, str]] = {}
        commented: dict[str, tuple[Origin, str, str]] = {}
        unread = []
        for origin in (Origin.TEST, Origin.SCRIPT, Origin.CODE):  # the later overwrites
            for path, blob, words in self._files(origin):
                if words is None:
                    unread.append(path)
                    continue
                index |= dict.fromkeys(words.code.split(), (origin, path, blob))
                commented |= dict.fromkeys(words.comments.split(), (Origin.COMMENT, path, blob))
        return commented | index, tuple(sorted(unread))

    def _files(self, origin: Origin) -> Iterator[tuple[str, str, Words | None]]:
        tree, runtime = self._tree, self._runtime
        files = [f for f in tree.files().items() if _origin(tree.upstream_path(f[0])) is origin]
        read = script_words if origin is Origin.SCRIPT else go_words
        shelf = runtime.cache.shelf(read.__name__, Words, __name__, "ingest.go.syntax")
        label = f"Reading the words of {tree.release}"
        words = extract(tree.repository, (blob for _, blob in files), read, shelf, runtime, label)
        return ((path, blob, words.get(blob)) for path, blob in files)


def go_words(source: bytes) -> Words:
    if is_generated(source=source):
        return Words()
    pieces = _STRING_OR_COMMENT.split(source)
    strings, comments = (b" ".join(filter(None, pieces[start::3])) for start in (1, 2))
    code = set(b" ".join(pieces[::3]).translate(_IDENTIFIERS).split()) | _words(strings)
    return Words(_joined(code), _joined(_words(comments) - code))


def script_words(source: bytes) -> Words:
    return Words(_joined(_words(source)))


def _words(text: bytes) -> set[bytes]:
    """`--dry-run.` gives `dry`, `run` and `dry-run`; a path gives its steps too."""
    runs = {run.strip(_JOINERS) for run in set(_ESCAPE.sub(b" ", text).translate(_RUNS).split())}
    distinct = b" ".join(runs)
    return runs.union(
        distinct.replace(b"/", b" ").split(), distinct.translate(_IDENTIFIERS).split()
    )


def _joined(words: set[bytes]) -> str:
    return b" ".join(sorted(word for word in words if len(word) <= _LONGEST_WORD)).decode()


@lru_cache(maxsize=1 << 16)
def _origin(path: str) -> Origin | None:
    if is_own_go(path):
        return Origin.TEST if is_test(path) else Origin.CODE
    return Origin.SCRIPT if is_script(path) else None
