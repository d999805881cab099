"""Read many notes and judge many statements, doing nothing twice between builds."""

from collections.abc import Iterable, Sequence

import msgspec

from ingest.cache import digest
from ingest.declarations.reader import read_declarations
from ingest.git.tree import MissingObjectError, Tree
from ingest.runtime import Runtime, in_batches
from kb.claims.code import INCOMPLETE, Code
from kb.claims.judgement import judge, not_judged
from kb.claims.outcomes import Outcome
from kb.claims.reading.reader import read_statements
from kb.claims.statements import Statement

_TEXTS_PER_BATCH = 2000


def read_all(texts: Iterable[str], runtime: Runtime) -> dict[str, tuple[Statement, ...]]:
    """The statements of each text."""
    readers = ("kb.claims.reading", "kb.claims.knowledge", "kb.claims.statements")
    shelf = runtime.cache.shelf("statements", tuple[Statement, ...], *readers)
    keys = {text: digest(text) for text in texts}
    known = shelf.get(keys.values())
    new = [text for text, key in keys.items() if key not in known]
    for batch in runtime.map(_read_batch, in_batches(new, _TEXTS_PER_BATCH), "Reading claims"):
        shelf.put(batch)
        known |= batch
    return {text: known[key] for text, key in keys.items()}


def _read_batch(texts: Sequence[str]) -> dict[str, tuple[Statement, ...]]:
    return {digest(text): read_statements(text) for text in texts}


def judge_all(
    statements: Iterable[Statement], tree: Tree, runtime: Runtime
) -> dict[Statement, Outcome]:
    """How each statement fares at one tree, which is read only for those not judged before."""
    shelf = runtime.cache.shelf(
        "outcomes", Outcome, "kb.claims", "ingest.declarations", "ingest.go"
    )
    keys = {s: digest(tree.commit, msgspec.msgpack.encode(s)) for s in statements}
    known = shelf.get(keys.values())
    if new := [statement for statement, key in keys.items() if key not in known]:
        try:
            code = Code(read_declarations(tree, runtime), mirror=tree.mirror is not None)
        except MissingObjectError:
            return {statement: not_judged(statement, INCOMPLETE) for statement in keys}
        judged = {keys[statement]: judge(statement, code) for statement in new}
        # What a partial clone lacks today it may have tomorrow.
        if not code.declared.unread and all(o.reason != INCOMPLETE for o in judged.values()):
            shelf.put(judged)
        known |= judged
    return {statement: known[key] for statement, key in keys.items()}
