"""Names in their place in a sentence: which stand together, and what noun says what they are.

"Remove the `A` and `B` feature gates from kubeadm" is one mention of two gates, with "Remove the"
before it and "from kubeadm" after it. Any other mention in those words reads `§`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kb.claims.knowledge import COMPONENTS
from kb.claims.reading.names import QUOTES, Name, find_names
from kb.claims.reading.sentences import Sentence
from kb.claims.statements import Kind

_REACH = 240
_LONGEST_NOUN = 40
_UNQUOTED = str.maketrans("", "", f"{QUOTES}§")

_NOUNS = {
    Kind.GATE: r"feature[ -]?(?:gate|flag)s?|gates?",
    Kind.FLAG: r"(?:(?:command[ -]line|cli) )?flags?|(?:command[ -]line|cli) (?:option|argument)s?",
    Kind.METRIC: r"(?:(?:counter|gauge|histogram) )?metrics?(?! label)(?: names?)?"
    r"|counters?|gauges?|histograms?",
    Kind.FIELD: r"fields?",
    Kind.KEY: r"(?:metric )?labels?|annotations?|taints?",
    Kind.API: r"api groups?|api versions?|apis?",
    Kind.ENDPOINT: r"endpoints?",
    Kind.VARIABLE: r"env(?:ironment)? var(?:iable)?s?",
    Kind.VALUE: r"values? (?:is|are)",
    Kind.NAME: r"features?|options?|parameters?|arguments?",
}
_NOUN = "(?:" + "|".join(f"(?P<{kind}>{noun})" for kind, noun in _NOUNS.items()) + r")\b"
_QUALIFIER = (
    r"alpha|beta|new|kubeadm[ -]specific|api|config|configuration|prometheus|boolean|status|spec|"
    + "|".join(COMPONENTS)
)
# In "the `A` flag, `B` ...", the noun is the other name's.
_NOUN_BEFORE = re.compile(rf"(?<![\w-])(?<!§ ){_NOUN}[:,]? (?:called |named |\()?$", re.IGNORECASE)
_NOUN_AFTER = re.compile(
    rf" +(?:\(\w+\) )?(?P<qualifier>(?:(?:{_QUALIFIER}) ){{0,3}}){_NOUN}", re.IGNORECASE
)
_PLURAL_NOUN = re.compile(rf"(?<![\w-]){_NOUN}(?<=s)", re.IGNORECASE)
_JOINED = re.compile(r" ?(?:,|,? ?(?:and|or|&)(?: the)?|/) ?")
# "This flag", "the feature gate", and "It" or "Feature" at the start of a sentence.
_PRONOUN = re.compile(
    r"""(?:\b(?:this|these|the)\ (?:kubelet\ )?|^)
    (?:(?P<gate>feature[ -]?(?:gate|flag)s?|features?|gates?)
    |(?P<flag>flags?)|(?P<metric>metrics?))
    (?=\ (?:is|are|has|have|will|defaults?)\b)
    |^(?P<name>it(?=\ (?:is|has|defaults)\b)|(?:the|its)(?=\ default(?:\ value)?\ is\b))""",
    re.IGNORECASE | re.VERBOSE,
)
_PROMOTED = re.compile(r"(?:promot|graduat)\w+ (?:the )?§|§ (?:\w+ ){0,3}(?:promot|graduat)", re.I)
# Topology Aware Hints
_TITLE = re.compile(
    r"\b(?!(?:The|Promot|Graduat|Mov|Enabl|Add)\w* )[A-Z]\w{1,30}(?:[ -][A-Z]\w{1,30}){1,5}"
)


@dataclass(frozen=True, slots=True)
class Mention:
    names: tuple[Name, ...]
    before: str
    after: str
    noun: Kind | None = None
    qualifier: str = ""
    """The words between the names and the noun that follows them, such as "alpha"."""

    def kind(self, name: Name) -> Kind:
        """A shape such as `--name` tells more than a noun, unless the noun cannot fit."""
        if name.kind is Kind.VARIABLE and not (self.noun or name.quoted or name.set_to_value):
            return Kind.NAME  # Prose shouts too.
        if name.kind is not Kind.NAME or self.noun is None:
            return name.kind
        return self.noun if _fits(self.noun, name.term) else Kind.NAME


def _fits(noun: Kind, term: str) -> bool:
    """Whether the noun can mean this word: "the `ResourceQuota` metrics" names no metric."""
    match noun:
        case Kind.GATE:
            return term.isalnum() and not term.islower()
        case Kind.FLAG:
            return "-" in term and term.islower() and not term.startswith("kube-")
        case Kind.METRIC:
            return "_" in term
        case Kind.API:
            return term.endswith(".io")
        case Kind.FIELD | Kind.VALUE:
            return True
    return False


def find_mentions(sentence: Sentence, earlier: Sequence[Mention]) -> list[Mention]:
    """The mentions of a sentence; `earlier` are those of the note so far, for "this flag"."""
    groups, gaps = _groups(sentence.text)
    outline = "§".join(gaps)
    places = [mark.start() for mark in re.finditer("§", outline)]
    mentions = [
        _mention(group, outline[max(0, place - _REACH) : place], outline[place + 1 :][:_REACH])
        for group, place in zip(groups, places, strict=True)
    ]
    if "metric" in "".join((*sentence.leads, sentence.text)).lower():
        mentions = list(map(_as_metric, mentions))
    listed = [m for mention in mentions for m in _listed(mention, sentence.leads)]
    return [*listed, *_referred_to(outline, [*earlier[-_REACH:], *listed])]


def find_titles(sentence: Sentence) -> Iterator[Mention]:
    """Runs of capitalised words, as mentions."""
    text = sentence.text.translate(_UNQUOTED)
    for title in _TITLE.finditer(text):
        name = Name(title[0], Kind.TITLE, *title.span(), quoted=False)
        before = text[max(0, name.start - _REACH) : name.start]
        yield _mention([name], before, text[name.end : name.end + _REACH])


def _groups(text: str) -> tuple[list[list[Name]], list[str]]:
    """The runs of names that "and" or commas join, and the words around the runs."""
    groups: list[list[Name]] = []
    gaps: list[str] = []
    end = 0
    for name in find_names(text):
        gap = text[end : name.start].translate(_UNQUOTED)
        if groups and _JOINED.fullmatch(gap) and _are_alike(groups[-1][-1], name):
            groups[-1].append(name)
        else:
            groups.append([name])
            gaps.append(gap)
        end = name.end
    return groups, [*gaps, text[end:].translate(_UNQUOTED)]


def _are_alike(first: Name, second: Name) -> bool:
    """Flags in one list may come with and without their dashes."""
    return first.kind is second.kind or all("-" in name.term for name in (first, second))


def _mention(names: Sequence[Name], before: str, after: str) -> Mention:
    noun, qualifier = None, ""
    if leading := _NOUN_BEFORE.search(before, max(0, len(before) - _LONGEST_NOUN)):
        noun, before = Kind(str(leading.lastgroup)), before[: leading.start()]
    if trailing := _NOUN_AFTER.match(after):
        qualifier, after = trailing["qualifier"], after[trailing.end() :]
        if noun in (None, Kind.NAME):
            noun = Kind(str(trailing.lastgroup))
    return Mention(tuple(names), before, after, noun, qualifier)


def _as_metric(mention: Mention) -> Mention:
    """In a sentence about metrics, `a_name_like_this` is one, with or without the noun."""
    snake_case = all("_" in name.term for name in mention.names)
    return replace(mention, noun=Kind.METRIC) if snake_case and not mention.noun else mention


def _listed(mention: Mention, leads: Sequence[str]) -> Iterator[Mention]:
    """The mention and, if it opens a list item, the same names put in place of the lead's noun.

    "These gates are removed: A, B" thus also reads "These A, B are removed".
    """
    if mention.before.endswith(": "):
        leads = [mention.before]
    elif mention.before.strip():
        leads = []
    for lead in reversed(leads):
        outline = "§".join(_groups(lead)[1])
        if noun := _PLURAL_NOUN.search(outline):
            kind = mention.noun or Kind(str(noun.lastgroup))
            yield Mention(mention.names, outline[: noun.start()], outline[noun.end() :], kind)
            mention = replace(mention, noun=kind)
            break
    yield mention


def _referred_to(outline: str, known: Sequence[Mention]) -> Iterator[Mention]:
    """A mention for each pronoun that can stand for just one thing."""
    for pronoun in _PRONOUN.finditer(outline):
        kind = Kind(str(pronoun.lastgroup))
        fitting = {
            tuple(name.term for name in mention.names): mention
            for mention in known
            if _can_mean(kind, mention)
        }
        if len(fitting) == 1:
            before = outline[max(0, pronoun.start() - _REACH) : pronoun.start()]
            after = outline[pronoun.end() : pronoun.end() + _REACH]
            yield replace(*fitting.values(), before=before, after=after, qualifier="")


def _can_mean(pronoun: Kind, mention: Mention) -> bool:
    kind = mention.kind(mention.names[0])
    if pronoun is Kind.GATE and kind is Kind.NAME:
        return mention.noun is Kind.NAME or bool(
            _PROMOTED.search(f"{mention.before}§{mention.after}")
        )
    return pronoun in (kind, Kind.NAME)
