"""The names by which a Go file's symbols and tests are linked."""

from ingest.go.outline import outline
from ingest.go.specs import specs
from ingest.go.syntax import is_generated


def declared_names(source: bytes) -> list[str]:
    """The names of its declarations and Ginkgo specs; none for a generated file."""
    declarations = [] if is_generated(source=source) else outline(source)
    suites = declarations if b"ginkgo" in source or b"Describe(" in source else []
    return [d.name for d in declarations] + [spec.name for d in suites for spec in specs(d)]
