"""The kinds of which kb lists only some subjects, and knows the others as words of the code."""

from kb.kinds.shared.kind import SubjectKind
from kb.kinds.shared.lookup import by_any_name
from kb.kinds.shared.presence import STILL_IN_THE_CODE
from kb.model.evidence import EvidenceSource
from kb.model.judgements import Judgement
from kb.model.statements import Statement


class WordKind(SubjectKind):
    def remains(self, statement: Statement, source: EvidenceSource) -> Judgement | None:
        """A word that stays may stand for something else, so it contradicts no removal."""
        name = statement.spellings[-1]
        word = name if "/" in name else name.rpartition(".")[2]
        stays = name in by_any_name(source, "api") or source.uses(word.strip("/"))
        return STILL_IN_THE_CODE if stays or self.find(statement, source) else None
