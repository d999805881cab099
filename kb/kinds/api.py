"""API groups and their versions."""

import re
from collections.abc import Iterator, Sequence

from ingest.declarations.reader import Declarations
from kb.kinds.shared.knowledge import KUBERNETES_DOMAIN
from kb.kinds.shared.lookup import by_any_name
from kb.kinds.shared.presence import absent, closest, present, used
from kb.kinds.shared.word_kind import WordKind
from kb.model.evidence import EvidenceSource
from kb.model.judgements import Judgement, unchecked
from kb.model.statements import Doubt, Statement
from kb.model.subjects import Declaration, Subject

_TYPE = re.compile(r"[./][A-Z]\w+$")
_WELL_FORMED = re.compile(r"v\d+(?:(?:alpha|beta)\d+)?")


class ApiKind(WordKind):
    name = "api"
    noun = "API"
    is_stored = True
    name_check = "api-version"
    nouns = r"api groups?|api versions?|apis?"
    # batch/v1, events.k8s.io/v1beta1.Event
    shape = rf"(?:[a-z]+|{KUBERNETES_DOMAIN})/v\d(?:[a-z]+\d*)?(?:[./][A-Z]\w+)?"

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        """Notes often cut a group to its first word, or leave out its version."""
        for first, *_ in code.group_versions.values():
            short = first.group.partition(".")[0] or "core"
            aliases = (f"{short}/{first.version}", first.group or short, short)
            yield Declaration(Subject(self.name, first.name), place=first.place, aliases=aliases)

    def fits(self, term: str) -> bool:
        return term.endswith(".io")

    def confused_with(self) -> Sequence[str]:
        """`v1beta1` is no garbled `v1beta2`."""
        return ()

    def judge_name(self, statement: Statement, source: EvidenceSource) -> Judgement:
        name, known = _TYPE.sub("", statement.spellings[-1]), by_any_name(source, self.name)
        if name in known:
            return present(self.noun, known[name][0])
        group, _, version = name.partition("/")
        if version and source.uses(name):
            return used(name, source)
        near, place = closest(name, known)
        if near and group in known and _WELL_FORMED.fullmatch(version):
            near = place = None  # v1beta1 is no misspelling of v1beta2
        elif not (near and near.slip) and group.partition(".")[0] not in known:
            return unchecked(Doubt.FOREIGN.value)
        return absent(statement, source, self.noun, near, place)


KIND = ApiKind()
