"""The stages of a build, from inputs to knowledge."""

from importlib import metadata

from ingest.documents import read_documents
from ingest.git.trees import Trees, read_trees
from ingest.notes.reader import read_contents, read_paths
from ingest.notes.records import NotesFile
from ingest.releases import upstream
from ingest.runtime import Runtime
from kb.build.excerpts import excerpts
from kb.build.inputs import Inputs, changelogs, listed_releases, newest_commit, scope
from kb.build.prefetch import prefetch
from kb.build.releases import describe_releases
from kb.evidence.timelines import has_timeline
from kb.link.passages import link_passages
from kb.link.symbol_directory import symbol_directory
from kb.model.knowledge import About, Knowledge
from kb.rules.changes import rule_changes
from kb.rules.load import load_rules
from kb.store.results import OBSERVATIONS, REPLAYS
from kb.verify.facts import Facts
from kb.verify.run import check_names, verify
from kb.verify.support import SupportSources


def gather(inputs: Inputs, runtime: Runtime, fingerprint: str | None = None) -> Knowledge:
    """Read, link and verify. Input that may be bad is read before any long stage."""
    stage = runtime.reporter.stage
    rules = load_rules(inputs.rules)
    replays = REPLAYS.read(inputs.replays)
    observations = OBSERVATIONS.read(inputs.observations)
    trees = read_trees(inputs.repository, inputs.refs) if inputs.repository else Trees()

    stage("Reading notes")
    documents = read_documents(inputs.documents, runtime)
    files, notes_commit = _read_notes(inputs, trees, runtime)
    known = listed_releases(files) | {tree.release for tree in trees}
    facts = Facts(files, trees, rules, scope(inputs, known), runtime, observations)
    if inputs.repository and not trees:
        runtime.reporter.warn(
            "the repository has no release tags, so no code can be checked. "
            "Fetch its tags, or pass --ref RELEASE=REV."
        )

    stage("Reading history")
    history = facts.history
    stage("Running rules")
    prefetch(facts.trees_in_scope, rules)
    results = facts.rule_results
    stage("Linking code and tests")
    code = facts.code
    directory = symbol_directory(facts.trees_in_scope, runtime)
    stage("Reading declarations")
    declarations = facts.declarations
    stage("Checking notes")
    verification = verify(facts)

    infos = tuple(rule.info for rule in rules)
    passages = link_passages(documents, facts.notes, infos)
    shipped = {(d.name, d.release): d for file in files if (d := file.distribution)}
    changes = {change.sha: change for change in code.changes}
    support = SupportSources(facts.lineage, changes.get, replays, facts.observed_results)
    return Knowledge(
        about=About(
            kb_version=metadata.version("kb"),
            sample=inputs.sample,
            repository=inputs.origin,
            github=inputs.repository.github if inputs.repository else None,
            mirror=trees.mirror,
            notes_commit=notes_commit,
            notes=tuple(file.path for file in files),
            documents=tuple(dict.fromkeys(passage.source.path for passage in passages)),
            checks=check_names(),
            fingerprint=fingerprint,
        ),
        releases=describe_releases(facts, verification.claims, support),
        distributions=tuple(shipped.values()),
        notes=facts.notes,
        advisories=tuple(a for f in files for a in f.advisories if a.release in facts.scope),
        dependencies=tuple(d for f in files for d in f.dependencies if d.release in facts.scope),
        passages=passages,
        history=history,
        code=code,
        declarations=tuple(span for span in declarations if has_timeline(span)),
        unshown_declarations=tuple(span for span in declarations if not has_timeline(span)),
        symbol_directory=directory,
        rules=infos,
        rule_results=results,
        rule_changes=rule_changes(results, rules, facts.trees_in_scope, facts.notes),
        claims=verification.claims,
        findings=verification.findings,
        excerpts=excerpts(verification.findings, results, trees, facts.all_notes),
        replays=replays,
        observations=observations,
    )


def _read_notes(
    inputs: Inputs, trees: Trees, runtime: Runtime
) -> tuple[tuple[NotesFile, ...], str | None]:
    """The notes files, and the commit that they came from if they are the repository's own."""
    # A draft names no release; one `--release` names it.
    release = upstream(inputs.releases[0]) if len(inputs.releases) == 1 else None
    if inputs.notes or not inputs.repository:
        return read_paths(inputs.notes, release, runtime), None
    commit = newest_commit(inputs.repository, trees)
    contents = changelogs(inputs.repository, commit)
    if not contents:
        runtime.reporter.warn("the repository holds no changelogs. Pass --notes PATH to add notes.")
    return read_contents(contents, release, runtime), commit
