"""A note's statements."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kb.claims.knowledge import COMPONENTS
from kb.claims.reading.doubts import doubt_about, sentence_doubts
from kb.claims.reading.grammar import Predicate
from kb.claims.reading.labels import read_labels
from kb.claims.reading.mentions import Mention, find_mentions, find_titles
from kb.claims.reading.predicates import read_predicates
from kb.claims.reading.sentences import Sentence, read_sentences
from kb.claims.reading.versions import read_versions
from kb.claims.statements import GONE, Doubt, Kind, Says, Statement

_COMPONENT = re.compile(rf"(?<![\w/.-])(?:{'|'.join(COMPONENTS)})(?![\w/.])", re.IGNORECASE)
_HAS_VERSION = re.compile(r"\d\.\d")
_HAS_STAGE = re.compile(r"\b(?:alpha|beta|GA|stable|general)", re.IGNORECASE)
_HUMP = re.compile(r"[A-Z][a-z]")
_FEWEST_HUMPS = 3


def read_statements(note: str) -> tuple[Statement, ...]:
    """What a note's text states, name by name.

    >>> [(s.says.value, s.term, s.value) for s in read_statements("Promote `NodeSwap` to beta.")]
    [('named', 'NodeSwap', ''), ('stage', 'NodeSwap', 'beta')]
    """
    statements: list[Statement] = []
    earlier: list[Mention] = []
    for sentence in read_sentences(note):
        mentions = find_mentions(sentence, earlier)
        earlier += mentions
        statements += _of_sentence(sentence, mentions)
    components = {name.lower() for name in _COMPONENT.findall(note)}
    component = "kubeadm" if "kubeadm" in components else ""
    if len(components) == 1:
        (component,) = components
    return tuple(
        replace(statement, component=component, opening=note.startswith(statement.term))
        for statement in _once_each(statements)
    )


def _of_sentence(sentence: Sentence, mentions: Sequence[Mention]) -> Iterator[Statement]:
    doubts = sentence_doubts(sentence) if mentions else frozenset()
    for index, mention in enumerate(mentions):
        yield from _of_mention(mention, mentions[index + 1 : index + 2], doubts)
    yield from _labels(sentence, mentions, doubts)
    if _HAS_VERSION.search(sentence.text):
        yield from read_versions(sentence.text)
    for title in find_titles(sentence) if _HAS_STAGE.search(sentence.text) else ():
        for said in read_predicates(title):
            if said.says is Says.STAGE:
                yield Statement(said.says, Kind.TITLE, title.names[0].term, said.value, said.minor)


def _of_mention(
    mention: Mention, following: Sequence[Mention], doubts: frozenset[Doubt]
) -> Iterator[Statement]:
    predicates = list(read_predicates(mention))
    for name in mention.names:
        kind = mention.kind(name)
        if not (predicates or name.quoted or mention.noun or _stands_out(name.term, kind)):
            continue
        doubt = doubt_about(name.term, mention, doubts)
        named = Statement(Says.NAMED, kind, name.term, doubt=doubt, quoted=name.quoted)
        yield named
        for said in () if name.set_to_value else predicates:
            yield _saying(named, said, following)


def _stands_out(term: str, kind: Kind) -> bool:
    """Whether a word without quotes, noun or verb is still worth a claim: "GitHub" is not."""
    plain_word = kind is Kind.NAME and term[0].isupper() and term.isalnum()
    return not plain_word or len(_HUMP.findall(term)) >= _FEWEST_HUMPS


def _saying(named: Statement, said: Predicate, following: Sequence[Mention]) -> Statement:
    value = following[0].names[0].term if said.value == "§" and following else said.value
    return replace(named, says=said.says, value=value, minor=said.minor)


def _labels(
    sentence: Sentence, mentions: Sequence[Mention], doubts: frozenset[Doubt]
) -> Iterator[Statement]:
    metrics = {n.term for m in mentions for n in m.names if m.kind(n) is Kind.METRIC}
    labels = list(read_labels(sentence.text)) if metrics and Doubt.GONE not in doubts else []
    if len(metrics := metrics.difference(labels)) == 1:
        yield from (Statement(Says.LABEL, Kind.METRIC, min(metrics), label) for label in labels)


def _once_each(statements: Sequence[Statement]) -> Iterator[Statement]:
    """One statement for each thing said, in the light of all that the note says of the name."""
    by_name: dict[str, list[Statement]] = defaultdict(list)
    for statement in statements:
        by_name[statement.term[0].lower() + statement.term[1:]].append(statement)
    labels = {statement.value for statement in statements if statement.says is Says.LABEL}
    for name, about in by_name.items():
        if name not in labels:
            yield from _of_one_name(about)


def _of_one_name(about: Sequence[Statement]) -> Iterator[Statement]:
    """A name keeps the kind that any sentence gives it.

    One that is removed or renamed is claimed to be nothing else. One that is added needs no second
    claim that it exists. One that is promoted or deprecated is not what the note says is gone.
    """
    if versions := [s for s in about if s.says is Says.VERSION]:
        yield from dict.fromkeys(versions)
        return
    kind = next((s.kind for s in about if s.kind is not Kind.NAME), Kind.NAME)
    if gone := [s for s in about if s.says in GONE]:
        yield replace(gone[0], kind=kind)
        return
    doubts = [s.doubt for s in about]
    if any(s.says is not Says.NAMED and not s.minor for s in about):
        doubts = [None if doubt is Doubt.GONE else doubt for doubt in doubts]
    doubt = Doubt.GONE if Doubt.GONE in doubts else doubts[0]
    distinct = {(s.says, s.value.lower(), s.minor): s for s in about}
    if (Says.ADDED, "", "") in distinct:
        distinct.pop((Says.NAMED, "", ""), None)
    yield from (replace(s, kind=kind, doubt=doubt) for s in distinct.values())
