"""Which notes, tests and rules stand behind a Go symbol, or a whole file?"""

from dataclasses import dataclass

from ingest.releases import order
from kb.link.graph import code_id, path_and_name
from kb.model.code import LinkedTest, SymbolSpan
from kb.model.history import Commit
from kb.model.notes import Note
from kb.model.value import Rows, Value
from kb.query import notes
from kb.query.fixes import Fixes
from kb.query.names import NotFoundError, unknown
from kb.store import schema
from kb.store.reader import Store

Place = tuple[str, str]
"""A path and a name."""


@dataclass(frozen=True, slots=True, repr=False)
class SymbolReport(Value):
    name: str
    paths: tuple[str, ...]
    """Every file that has held it. Unrelated symbols of one name show here too: ask for
    `path:Name` to part them."""
    rules: tuple[str, ...]
    tests: Rows[LinkedTest]
    notes: Rows[Note]
    commits: Rows[Commit]
    history: Rows[SymbolSpan]
    """Where it stands, release by release."""

    def summary(self) -> str:
        return (
            f"{self.name}: rules {', '.join(self.rules) or 'none'}; {len(self.tests)} tests, "
            f"{len(self.notes)} notes, {len(self.commits)} commits; in {', '.join(self.paths)}"
        )


def symbol(store: Store, fixes: Fixes, query: str) -> SymbolReport:
    name, places = _find(store, query.strip())
    nodes = [code_id(kind, *place) for place in places for kind in ("symbol", "test")]
    rules = {
        rule
        for relation in ("implemented_by", "tested_by")
        for rule in store.sources(nodes, relation, "rule")
    }
    rule_nodes = [f"rule:{rule}" for rule in rules]
    shas = store.sources([*nodes, f"file:{name}"], "changes", "commit")
    prs = list(map(int, store.sources((f"commit:{sha}" for sha in shas), "merged_as", "pr")))
    announcing = map(int, store.targets(rule_nodes, "announced_by", "pr"))
    cited = {member for pr in (*prs, *announcing) for member in fixes.family(pr).members}
    tests = {
        **{
            target: "tests its rule"
            for _, _, target, _ in store.edges_from(rule_nodes, "tested_by")
        },
        **{source: "calls it" for source, *_ in store.edges_to(nodes, "exercises")},
    }
    return SymbolReport(
        name=name,
        paths=tuple(sorted({path for path, _ in places})) or (name,),
        rules=tuple(sorted(rules)),
        tests=Rows(
            LinkedTest(*path_and_name(node), basis) for node, basis in sorted(tests.items())
        ),
        notes=notes.oldest_first(notes.citing(store, cited)),
        commits=Rows(commit for commit in store.get(schema.COMMIT, prs) if commit.sha in shas),
        history=_history(store, places),
    )


def _find(store: Store, query: str) -> tuple[str, set[Place]]:
    """Take `Name`, `Type.Method`, a method's bare name, `path`, or `path:Name`."""
    if store.edges_to([f"file:{query}"], "changes") or query.endswith(".go"):
        return query, _in_file(store, query)
    path, colon, name = query.replace(".go#", ".go:").partition(".go:")
    name = (name if colon else query).replace("(*", "").replace("(", "").replace(")", "")
    name = query if store.get(schema.SYMBOL_PATH, [query]) else _known_name(store, name)
    paths = store.get(schema.SYMBOL_PATH, [name])
    if colon and f"{path}.go" not in paths:
        raise unknown(f"file holding {name}", f"{path}.go", paths)
    places = {(f"{path}.go", name)} if colon else {(each, name) for each in paths}
    spans = store.get(schema.SYMBOL_SPAN, [name])
    moves = {(span.now_at, name) for span in spans if span.now_at and (span.path, name) in places}
    return name, places | moves


def _known_name(store: Store, name: str) -> str:
    known = store.keys(schema.SYMBOL_PATH)
    unqualified = name.partition(".")[2]  # as written at a call: podutil.IsPodTerminal
    candidates = (
        [each for each in known if each == name]
        or [each for each in known if each.endswith(f".{name}")]
        or [each for each in known if each == unqualified and name[0].islower()]
    )
    if len(candidates) > 1:
        raise NotFoundError(f"{name} is a method of several types: {', '.join(candidates[:12])}.")
    if not candidates:
        raise unknown("changed or rule-bound symbol", name, known)
    return candidates[0]


def _in_file(store: Store, path: str) -> set[Place]:
    places = {
        path_and_name(node)
        for kind in ("symbol", "test")
        for node in store.nodes(f"{kind}:{path}#")
    }
    if not places and not store.edges_to([f"file:{path}"], "changes"):
        raise unknown("changed or rule-bound file", path, sorted({*store.all(schema.SYMBOL_PATH)}))
    return places


def _history(store: Store, places: set[Place]) -> Rows[SymbolSpan]:
    """A symbol linked under its old and its new path has spans for both: tell its story once."""
    spans = store.get(schema.SYMBOL_SPAN, {name for _, name in places})
    own = [span for span in spans if (span.path, span.name) in places]
    followed = {(span.now_at, span.name) for span in own if span.now_at != span.path}
    first_seen = {
        (span.path, span.name): order(span.first)
        for span in sorted(own, key=lambda span: order(span.first), reverse=True)
        if span.now_at == span.path
    }
    oldest = min(first_seen, key=first_seen.__getitem__, default=None)
    told = [s for s in own if (s.path, s.name) == oldest or (s.path, s.name) not in followed]
    return Rows(sorted(told, key=lambda span: (span.name, span.path, order(span.first))))
