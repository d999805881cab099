"""A note's statements."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ingest.cache import digest
from ingest.runtime import Runtime, in_batches
from kb.claims.declared.doubts import doubt_about, sentence_doubts
from kb.claims.declared.grammar import Predicate
from kb.claims.declared.labels import read_labels
from kb.claims.declared.mentions import Mention, find_mentions, find_titles
from kb.claims.declared.predicates import read_predicates
from kb.claims.declared.versions import read_versions
from kb.claims.sentences import Sentence, read_sentences
from kb.kinds.shared.knowledge import COMPONENTS
from kb.model.statements import GONE, UNSAID_KIND, Doubt, Says, Statement
from kb.model.subjects import Subject

_COMPONENT = re.compile(rf"(?<![\w/.-])(?:{'|'.join(COMPONENTS)})(?![\w/.])", re.IGNORECASE)
_HAS_VERSION = re.compile(r"\d\.\d")
_HAS_STAGE = re.compile(r"\b(?:alpha|beta|GA|stable|general)", re.IGNORECASE)
_HUMP = re.compile(r"[A-Z][a-z]")
_FEWEST_HUMPS = 3
_TEXTS_PER_BATCH = 2000


def read_all(texts: Iterable[str], runtime: Runtime) -> dict[str, tuple[Statement, ...]]:
    """The statements of each text. No text is read twice, even between builds."""
    readers = ("kb.claims", "kb.kinds", "kb.model")
    shelf = runtime.cache.shelf("statements", tuple[Statement, ...], *readers)
    keys = {text: digest(text) for text in texts}
    known = shelf.get(keys.values())
    new = [text for text, key in keys.items() if key not in known]
    for batch in runtime.map(_read_batch, in_batches(new, _TEXTS_PER_BATCH), "Reading claims"):
        shelf.put(batch)
        known |= batch
    return {text: known[key] for text, key in keys.items()}


def _read_batch(texts: Sequence[str]) -> dict[str, tuple[Statement, ...]]:
    return {digest(text): read_statements(text) for text in texts}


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
        replace(statement.about(owner=component), opening=note.startswith(statement.term))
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
                yield Statement(
                    said.says, Subject(UNSAID_KIND, title.names[0].term), said.value, said.minor
                )


def _of_mention(
    mention: Mention, following: Sequence[Mention], doubts: frozenset[Doubt]
) -> Iterator[Statement]:
    predicates = list(read_predicates(mention))
    for name in mention.names:
        kind = mention.kind(name)
        if not (predicates or name.quoted or mention.noun or _stands_out(name.term, kind)):
            continue
        doubt = doubt_about(name.term, mention, doubts)
        named = Statement(Says.NAMED, Subject(kind, name.term), doubt=doubt, quoted=name.quoted)
        yield named
        for said in () if name.set_to_value else predicates:
            yield _saying(named, said, following)


def _stands_out(term: str, kind: str) -> bool:
    """Whether a word without quotes, noun or verb is still worth a claim: "GitHub" is not."""
    plain_word = kind == UNSAID_KIND and term[0].isupper() and term.isalnum()
    return not plain_word or len(_HUMP.findall(term)) >= _FEWEST_HUMPS


def _saying(named: Statement, said: Predicate, following: Sequence[Mention]) -> Statement:
    value = following[0].names[0].term if said.value == "§" and following else said.value
    return replace(named, says=said.says, value=value, minor=said.minor)


def _labels(
    sentence: Sentence, mentions: Sequence[Mention], doubts: frozenset[Doubt]
) -> Iterator[Statement]:
    metrics = {n.term for m in mentions for n in m.names if m.kind(n) == "metric"}
    labels = list(read_labels(sentence.text)) if metrics and Doubt.GONE not in doubts else []
    if len(metrics := metrics.difference(labels)) == 1:
        yield from (
            Statement(Says.LABEL, Subject("metric", min(metrics)), label) for label in labels
        )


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
    kind = next((s.subject.kind for s in about if s.subject.kind != UNSAID_KIND), UNSAID_KIND)
    if gone := [s for s in about if s.says in GONE]:
        yield gone[0].about(kind=kind)
        return
    doubts = [s.doubt for s in about]
    if any(s.says is not Says.NAMED and not s.minor for s in about):
        doubts = [None if doubt is Doubt.GONE else doubt for doubt in doubts]
    doubt = Doubt.GONE if Doubt.GONE in doubts else doubts[0]
    distinct = {(s.says, s.value.lower(), s.minor): s for s in about}
    if (Says.ADDED, "", "") in distinct:
        distinct.pop((Says.NAMED, "", ""), None)
    yield from (replace(s.about(kind=kind), doubt=doubt) for s in distinct.values())
