"""The name that a note says has taken the place of another."""

from collections.abc import Iterator
from itertools import pairwise

from kb.claims.declared.grammar import pattern
from kb.claims.declared.mentions import find_mentions
from kb.claims.sentences import read_sentences

# " is deprecated in favor of §", " has been renamed to §", " is gone, use § instead"
_LEADS_TO_SUCCESSOR = pattern(
    r"[^§]{0,80}\b(?:in~favou?r~of|renamed~to|replaced~(?:by|with)|use)~(?:the~|new~|flag~)*§"
)


def read_successors(note: str, name: str) -> Iterator[str]:
    """
    >>> list(read_successors("`--old-port` is deprecated in favor of `--port`.", "--old-port"))
    ['--port']
    """
    for sentence in read_sentences(note):
        for old, new in pairwise(find_mentions(sentence, [])):
            is_one_for_one = [each.term for each in old.names] == [name] and len(new.names) == 1
            if is_one_for_one and _LEADS_TO_SUCCESSOR.match(old.after):
                yield new.names[0].term
