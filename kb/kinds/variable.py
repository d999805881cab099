"""Environment variables."""

from kb.kinds.shared.presence import absent, used
from kb.kinds.shared.spelling import nearest
from kb.kinds.shared.word_kind import WordKind
from kb.model.evidence import EvidenceSource
from kb.model.judgements import Judgement
from kb.model.statements import Statement


class VariableKind(WordKind):
    name = noun = "variable"
    nouns = r"env(?:ironment)? var(?:iable)?s?"
    # KUBECTL_APPLYSET
    shape = r"[A-Z][A-Z0-9]+(?:_[A-Z0-9]+)+"

    def fits(self, term: str) -> bool:
        return False

    def judge_name(self, statement: Statement, source: EvidenceSource) -> Judgement:
        """A variable must occur somewhere. Vendored code reads some too, so this is never sure."""
        if statement.term in source.words():
            return used(statement.term, source)
        near = nearest(statement.term, sorted(filter(str.isupper, source.words())))
        place = source.place_of(near.name) if near else None
        return absent(statement, source, self.noun, near, place, certain=False)


KIND = VariableKind()
