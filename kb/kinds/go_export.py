"""The Go functions, methods, types and other names that the staging libraries export."""

from collections.abc import Iterator

from ingest.declarations.exports import read_exports
from ingest.declarations.reader import Declarations
from kb.kinds.shared.kind import SubjectKind
from kb.kinds.shared.values import known_values
from kb.model.subjects import Declaration, Subject


class GoExportKind(SubjectKind):
    """The name is `Func` or `Type.Method`, and the owner the import path. There are tens of
    thousands, so they have no timeline, and are read only when a note asks for one."""

    name = "go-export"
    noun = "exported Go name"

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        """Notes write `cache.NewInformer` for a function, and a method without its type."""
        for export in read_exports(code.tree, code.runtime):
            values = known_values(
                form=export.form, signature=export.signature, deprecated=export.deprecated
            )
            qualified = f"{export.package.rpartition('/')[2]}.{export.name}"
            aliases = (qualified, *export.name.split(".")[1:])
            subject = Subject(self.name, export.name, export.package)
            yield Declaration(subject, values, export.place, aliases=aliases)


KIND = GoExportKind()
