"""The words of a sentence that look like names, and what their shape says that they are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kb.claims.knowledge import COMPONENTS, FIELD_ROOTS, SOURCE_FOLDERS
from kb.claims.statements import Kind

QUOTES = "`\"'*“”‘’"  # noqa: RUF001
_LONGEST_NAME = 150

# --feature-gates=NodeSwap=true, spec.versions[*].served, *apiserver_request_total*
_WORD = re.compile(r"(?P<word>[\w./*$@{}<>\[\]-]+)(?P<setting>=[^\s`]*[^\s`.,;:)'\"])?", re.ASCII)
_GATE_SETTING = re.compile(r"\b([A-Za-z]\w{2,80})=(?:true|false)\b")
_GATES_FLAG = re.compile(r"--feature-gates?[= ][\"']?[\w=,]*$")
_ONE_WORD_GATE = re.compile(r"[a-z] (?!The|New|This|Kube)[A-Z][a-z]+ feature[ -]gate")
_EMPHASIS = re.compile(r"(\*{1,2}|_)([^*]+)\1")
_DOMAIN = r"(?:[A-Za-z0-9-]+\.)*(?:k8s|[Kk]ubernetes)\.io"
_STEP = r"[A-Za-z]\w*(?:\[[*\w]?\])?"
_ROOT = "|".join(f"{root}|{root.title()}" for root in FIELD_ROOTS)

# The first shape that fits the whole word counts.
_SHAPES = {
    # --dry-run
    Kind.FLAG: r"--[A-Za-z][A-Za-z0-9]*(?:[-_.][A-Za-z0-9]+)*",
    # pkg/proxy/ipvs, and the folder of pkg/proxy/{ipvs,iptables}
    Kind.PATH: rf"(?:{'|'.join(SOURCE_FOLDERS)})/(?!v\d)[\w./-]+",
    # batch/v1, events.k8s.io/v1beta1.Event
    Kind.API: rf"(?:[a-z]+|{_DOMAIN})/v\d(?:[a-z]+\d*)?(?:[./][A-Z]\w+)?",
    # node.kubernetes.io/not-ready
    Kind.KEY: rf"{_DOMAIN}/[\w.-]*\w",
    # /metrics/slis
    Kind.ENDPOINT: r"(?:/[a-z][\w-]*)+/?\*?",
    # .spec.suspend, Service.Spec.Ports[*].Name
    Kind.FIELD: rf"\.?(?:\w+\.)?(?:{_ROOT})(?:\.{_STEP})+",
    # KUBECTL_APPLYSET
    Kind.VARIABLE: r"[A-Z][A-Z0-9]+(?:_[A-Z0-9]+)+",
    # apiserver_request_total, NodeSwap, maxSurge, KubeletConfiguration.maxPods
    Kind.NAME: r"[A-Za-z][a-z0-9]*(?:_[a-z0-9]+)+|(?=.*[a-z])(?=.+[A-Z])[A-Za-z][A-Za-z0-9]+"
    rf"|[A-Z][a-z]+[A-Z]\w+(?:\.{_STEP})+",
}
_SHAPE = re.compile("|".join(f"(?P<{kind}>{shape})" for kind, shape in _SHAPES.items()))
# Quotes make a name of any word, but for those that sentences about names are made of.
_PLAIN_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[-.][A-Za-z0-9]+)*")
_NO_NAME = re.compile(
    r"alpha|beta|ga|stable|true|false|on|off|enabled|disabled|deprecated|default|v\d.*|go\d.*"
    rf"|gaed|featuregates?|apis|ipv[46]|(?-i:[a-z][A-Z][A-Za-z]+)|{'|'.join(COMPONENTS)}",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Name:
    term: str
    kind: Kind
    start: int
    end: int
    quoted: bool
    set_to_value: bool = False
    """As in `--cloud-provider=aws`: what is said of it may hold for that value alone."""


def find_names(sentence: str) -> Iterator[Name]:
    """The names in a sentence, in order. A pattern such as `--leader-elect*` is no name."""
    for match in _WORD.finditer(sentence):
        word = match["word"]
        if len(word) > _LONGEST_NAME or (word.isalpha() and word.islower() and _bare(match)):
            continue
        name = _name(match)
        if name:
            yield name
        if name and name.term.startswith("--feature-gate") and match["setting"]:
            yield from _gates_set(match)


def _bare(match: re.Match[str]) -> bool:
    return match.start() == 0 or match.string[match.start() - 1] not in QUOTES


def _name(match: re.Match[str]) -> Name | None:
    term = match["word"].rstrip(".")
    quoted = not _bare(match) and match.string[match.end() : match.end() + 1] in QUOTES
    if emphasis := _EMPHASIS.fullmatch(term):
        term, quoted = emphasis[2], True
    if "/{" in term and term.startswith(SOURCE_FOLDERS):
        term = term.partition("/{")[0]
    # Quotation marks and emphasis are also how prose stresses an ordinary word.
    marked = quoted and (match.string[match.start() - 1] == "`" or not term.isalpha())
    kind = _kind(term, quoted=marked or _is_beside_gate_noun(match))
    if kind is None:
        return None
    if match["setting"] and _GATES_FLAG.search(match.string[: match.start()][-_LONGEST_NAME:]):
        kind = Kind.GATE
    end = match.end() if match["setting"] else match.start() + len(match["word"].rstrip("."))
    return Name(term, kind, match.start(), end, quoted, bool(match["setting"]))


def _is_beside_gate_noun(word: re.Match[str]) -> bool:
    """As in "the Accelerators feature gate": a capital in mid-sentence then makes a name."""
    return word.start() > 0 and bool(_ONE_WORD_GATE.match(word.string, word.start() - 2))


def _kind(term: str, *, quoted: bool) -> Kind | None:
    if _NO_NAME.fullmatch(term):
        return None
    if shape := _SHAPE.fullmatch(term):
        return Kind(str(shape.lastgroup))
    return Kind.NAME if quoted and _PLAIN_WORD.fullmatch(term) else None


def _gates_set(flag: re.Match[str]) -> Iterator[Name]:
    for gate in _GATE_SETTING.findall(flag["setting"]):
        yield Name(gate, Kind.GATE, flag.end(), flag.end(), quoted=True, set_to_value=True)
