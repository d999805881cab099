"""The use of a Go package, in all of the code or in a part of it."""

import re
from typing import ClassVar

from ingest.declarations.layout import parent
from kb.kinds.shared.lookup import once_per_source
from kb.kinds.shared.word_kind import WordKind
from kb.model.evidence import EvidenceSource
from kb.model.judgements import Judgement, unchecked
from kb.model.statements import Says, Statement, Tense

_IMPORT_PATH = r"(?P<name>[a-z0-9.-]+\.[a-z]{2,3}/[\w./-]*\w)"


class ImportKind(WordKind):
    """The owner is the part of the code, in the note's words: "the apiserver", "pkg/apis"."""

    name = noun = "import"
    phrases: ClassVar = (
        (
            Says.REMOVED,
            Tense.CHANGE,
            rf"""\breplace[sd]?~(?:(?:the|deprecated|usages?|uses?|of)~)*package~{_IMPORT_PATH}
            ~(?:with|by)~\S*\w(?:~(?:for|in)~(?P<owner>[^(,;]*\w))?""",
        ),
    )

    def remains(self, statement: Statement, source: EvidenceSource) -> Judgement | None:
        """Where the note's part of the code ends is a guess, so this contradicts nothing."""
        if self.had(statement, source):
            return unchecked("the package is still imported there, or near there")
        return None

    def had(self, statement: Statement, source: EvidenceSource) -> bool:
        """Whether a file imports it whose path has every word of the owner that any path has."""
        place = _path_words(statement.subject.owner) & _words_of_paths(source)
        if statement.subject.owner and not place:
            return False
        return any(place <= _path_words(path) for path in source.paths_with(statement.term))


def _path_words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[a-z0-9]{3,}", text.lower())}


@once_per_source
def _words_of_paths(source: EvidenceSource) -> set[str]:
    own = (path for path in source.listing("path") if not path.startswith("vendor/"))
    return _path_words(" ".join(map(parent, own))) - {"the", "and", "for"}


KIND = ImportKind()
