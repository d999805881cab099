"""The keys of labels, annotations and taints."""

from kb.kinds.shared.knowledge import KUBERNETES_DOMAIN
from kb.kinds.shared.presence import absent, closest, present, used
from kb.kinds.shared.word_kind import WordKind
from kb.model.evidence import EvidenceSource, Listing
from kb.model.judgements import Judgement, unchecked
from kb.model.statements import Statement


class KeyKind(WordKind):
    name = "key"
    noun = "label, annotation or taint"
    nouns = r"(?:metric )?labels?|annotations?|taints?"
    # node.kubernetes.io/not-ready
    shape = rf"{KUBERNETES_DOMAIN}/[\w.-]*\w"

    def fits(self, term: str) -> bool:
        return False

    def judge_name(self, statement: Statement, source: EvidenceSource) -> Judgement:
        """A key under one of Kubernetes' domains must be a string of the code."""
        key = statement.spellings[-1]
        domain, _, name = key.partition("/")
        known = _keys(domain, source.listing("value"))
        if key in known:
            return present(statement, "key", known[key][0])
        if source.uses(key):
            return used(key, source)
        # The right name under the wrong domain is the likeliest fault.
        namesakes = {
            k: found for k, found in known.items() if ".io/" in k and k.endswith(f"/{name}")
        }
        near, place = closest(key, known)
        if namesakes and "-" in name and not (near and near.slip):
            return absent(statement, source, self.noun, *closest(key, namesakes))
        is_module = key in source.listing("dependency") or f"vendor/{key}" in source.listing("path")
        if is_module or (source.uses(name) and not (near and near.slip)):
            return unchecked("the name may be put together at run time, or be a module's")
        return absent(statement, source, self.noun, near, place)


def _keys(domain: str, constants: Listing) -> Listing:
    """The whole keys and, if the domain is a constant, those that could be built on it."""
    keys = {value: found for value, found in constants.items() if "/" in value}
    folders = {c.folder for prefix in (domain, f"{domain}/") for c in constants.get(prefix, ())}
    if folders:
        for value, found in constants.items():
            if beside := tuple(constant for constant in found if constant.folder in folders):
                keys.setdefault(f"{domain}/{value}", beside)
    return keys


KIND = KeyKind()
