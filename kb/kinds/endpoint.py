"""The paths of HTTP endpoints."""

from kb.kinds.shared.knowledge import LITERAL_ENDPOINTS
from kb.kinds.shared.presence import absent, used
from kb.kinds.shared.word_kind import WordKind
from kb.model.evidence import EvidenceSource
from kb.model.judgements import Judgement, unchecked
from kb.model.statements import Statement


class EndpointKind(WordKind):
    name = noun = name_check = "endpoint"
    nouns = r"endpoints?"
    # /metrics/slis
    shape = r"(?:/[a-z][\w-]*)+/?\*?"

    def fits(self, term: str) -> bool:
        return False

    def judge_name(self, statement: Statement, source: EvidenceSource) -> Judgement:
        """An endpoint, or one below it, must be a string of the code."""
        path = statement.term.strip("/*")
        if source.uses(path):
            return used(path, source)
        if not path.startswith(LITERAL_ENDPOINTS):
            return unchecked("the path may be put together at run time")
        if below := min((word for word in source.words() if word.startswith(path)), default=None):
            return used(below, source)
        return absent(statement, source, self.noun, None, None)


KIND = EndpointKind()
