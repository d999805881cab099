"""A note's sentences as words and punctuation, cut at semicolons and joined to their lists."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kb.claims.sentences import read_sentences

_TOKEN = re.compile(
    r"""
      (?P<skipped> \]\([^\s()]{0,500}\)             # the target of a link
                 | \[(?=[^\[\]]{0,200}\]\() )       # and its opening bracket
    | (?P<etc>     \.\.\. | \u2026 )
    | (?P<unequal> != )
    | (?P<equals>  =+ | (?:set|equal)[ ]to\b )
    | (?P<thus>    (?:and[ ])?(?:therefore|thus|hence)\b )
    | (?P<only>    (?:if[ ]and|includes?)[ ]only\b )
    | (?P<ie>      [;,][ ]that[ ]is(?:,|[ ]to[ ]say) | ;[ ](?:i\.e\b\.?|namely\b) )
    | (?P<stop>    [.!?;](?=[\s"')*]*$) | ;(?=\s) )
    | (?P<word>    i\.[ ]?e\b\.? | e\.g\b\.? | viz\. | a\.k\.a\b\.? | etc\b\.? | and/or
                 | not[ -]ready\b | [a-z]{2,6}n['\u2019]t
                 | [^\W_]+(?:[._][^\W_]+)* )        # Failed, status.phase
    | (?P<dash>    [\u2013\u2014] | --+ | (?<=\s)-(?=\s) )
    | (?P<mark>    [,:()\[\]/] | &+ | \|+ )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ABBREVIATION = re.compile(r"(?:\w\. ?)+\w\.?|\w+\.|not[ -]ready")
_READ_AS = {"dash": "-", "equals": "=", "unequal": "not"} | {
    word: word for word in ("etc", "thus", "only", "ie")
}
_QUOTES = "`\"'*_\u2018\u2019\u201c\u201d"


@dataclass(frozen=True, slots=True)
class Token:
    word: str
    """In lower case. Of `status.phase` it is the last part, and of "i.e." the letters."""
    written: str
    start: int
    quoted: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.written)

    @property
    def is_name(self) -> bool:
        """Whether it is written as names are: with a capital, or in quotes."""
        return self.written[0].isalpha() and (self.quoted or not self.written.islower())


Clause = Sequence[Token]


def clauses(text: str) -> Iterator[Clause]:
    """Quotes, emphasis and link targets are dropped, and a bullet reads as a comma.

    >>> [[token.word for token in s] for s in clauses("Done, i.e. `v1.PodFailed`. It isn't.")]
    [['done', ',', 'ie', 'podfailed'], ['it', "isn't"]]
    """
    clause: list[Token] = []
    for sentence in read_sentences(text):
        if sentence.bulleted and clause:
            clause.append(Token(",", ",", sentence.start))
        for match in _TOKEN.finditer(text, sentence.start, sentence.end):
            if match.lastgroup == "stop":
                yield clause
                clause = []
            elif match.lastgroup != "skipped":
                quoted = match.start() > 0 and text[match.start() - 1] in _QUOTES
                clause.append(Token(_word(match), match[0], match.start(), quoted))
    if clause:
        yield clause


def word_at(sentence: Clause, index: int) -> str:
    """The word at an index; empty before the sentence's start and after its end."""
    return sentence[index].word if 0 <= index < len(sentence) else ""


def as_written(text: str, first: Token, last: Token) -> str:
    """The text from one token to another, with the quotes around either."""
    start = len(text[: first.start].rstrip(_QUOTES))
    return text[start : len(text) - len(text[last.end :].lstrip(_QUOTES))]


def _word(match: re.Match[str]) -> str:
    written = match[0].lower().replace("\u2019", "'")
    if match.lastgroup in _READ_AS:
        return _READ_AS[match.lastgroup]
    if match.lastgroup == "mark":
        return written[0]
    if _ABBREVIATION.fullmatch(written):
        return "".join(filter(str.isalnum, written))
    return written.rpartition(".")[2]
