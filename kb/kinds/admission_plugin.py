"""The API server's admission plugins."""

from collections.abc import Iterator

from ingest.declarations.admission_plugins import read_admission_plugins
from ingest.declarations.reader import Declarations
from kb.kinds.shared.kind import SubjectKind
from kb.model.subjects import Declaration, Subject


class AdmissionPluginKind(SubjectKind):
    name = "admission-plugin"
    noun = "admission plugin"
    title = "Admission plugins"
    example = "PodSecurity"
    nouns = r"admission (?:plug-?ins?|controllers?)"

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        for name, place in read_admission_plugins(code.tree, code.runtime):
            yield Declaration(Subject(self.name, name), place=place)

    def fits(self, term: str) -> bool:
        return term.isalnum() and term[0].isupper()


KIND = AdmissionPluginKind()
