"""The kinds of which kb lists only some subjects, and knows the others as words of the code."""

from kb.kinds.shared.kind import SubjectKind
from kb.kinds.shared.lookup import by_any_name
from kb.kinds.shared.presence import STILL_IN_THE_CODE
from kb.kinds.shared.spelling import Near, one_letter_from
from kb.model.evidence import EvidenceSource
from kb.model.judgements import Judgement
from kb.model.statements import Statement


class WordKind(SubjectKind):
    is_listed_in_full = False

    def remains(self, statement: Statement, source: EvidenceSource) -> Judgement | None:
        """A word that stays may stand for something else, so it contradicts no removal."""
        stays = statement.term in by_any_name(source, "api") or source.uses(_word(statement))
        return STILL_IN_THE_CODE if stays or self.find(statement, source) else None

    def had(self, statement: Statement, source: EvidenceSource) -> bool:
        """As a declaration or, where no declaration has the name, as a word."""
        if self.find(statement, source):
            return super().had(statement, source)
        return _word(statement) in source.words() or statement.term in by_any_name(source, "api")

    def misspelling_of(self, statement: Statement, before: EvidenceSource) -> Near | None:
        return one_letter_from(statement.term, before.words())


def _word(statement: Statement) -> str:
    name = statement.spellings[-1]
    return name.strip("/") if "/" in name else name.rpartition(".")[2]
