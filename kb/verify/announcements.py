"""How a note is tied to a rule: by its pull request, its topic, or what it says."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from kb.claims.behaviour.sets import read_spellings
from kb.claims.behaviour.statements import is_stated
from kb.claims.behaviour.vocabulary import NamedSet, vocabulary
from kb.link.topics import discusses
from kb.link.wording import words
from kb.model.claims import Claim, Verdict
from kb.model.notes import Note
from kb.model.rules import RuleInfo, RuleResult, RuleVerdict
from kb.verify.editions import Edition, editions
from kb.verify.facts import Facts


@dataclass(frozen=True)
class RuleLink:
    edition: Edition
    rule: RuleInfo
    announces: bool
    """It cites a pull request that announced the rule, or a backport of one."""
    states: bool
    """Its words say what the rule says. Nothing else lets it take the rule's verdict."""

    def result(self, facts: Facts) -> RuleResult | None:
        return next(iter(self.edition.results(self.rule.name, facts)), None)

    def claim(self, facts: Facts) -> Claim:
        """The note's claim that the rule holds, with the rule's verdict if it does claim that."""
        name = self.rule.name
        about = partial(self.edition.claim, "behaviour", name, name, self.rule.statement)
        if not self.states:
            tie = "cites a PR that announced a rule" if self.announces else "shares a rule's topic"
            return about(Verdict.UNCHECKED, f"the note {tie}, but does not state the rule")
        result = self.result(facts)
        if result is None:
            return about(Verdict.UNCHECKED, self.edition.why_no_result(facts))
        state = "holds" if result.verdict is RuleVerdict.HOLDS else f"is {result.verdict}"
        return about(
            self._verdict(result),
            f"the rule {state} at {self.edition.tree_name(result)}. {result.reason}",
            checked_against=result.release,
            evidence=result.evidence or result.symbols,
        )

    def _verdict(self, result: RuleResult) -> Verdict:
        """The code may have been broken or mended by a later minor, so such a tree contradicts no
        note, and confirms only the notes of the change that brought the rule."""
        own = self.edition.is_own_minor(result)
        if result.verdict is RuleVerdict.HOLDS and (own or self.announces):
            return Verdict.CONFIRMED
        if result.verdict is RuleVerdict.VIOLATED and own:
            return Verdict.CONTRADICTED
        return Verdict.UNCHECKED


class _Wording(NamedTuple):
    note: Note
    text: str
    lower: str


def rule_links(facts: Facts, rules: Iterable[RuleInfo]) -> Iterator[RuleLink]:
    """Every tie between an edition of a note and one of the rules."""
    wordings = [
        _Wording(note, text, text.lower())
        for note in facts.notes
        for text in dict.fromkeys(e.text for e in note.appearances if not e.component)
    ]
    for rule in rules:
        announcing = _announcing(rule, facts)
        for note, text, _ in _candidates(rule, announcing, wordings):
            announces = not announcing.isdisjoint(note.prs)
            states = _states(text, rule, announces)
            if (announces or states or discusses(text, rule)) and not _spells_out(text, rule):
                for edition in editions(note, facts):
                    if edition.entry.text == text:
                        yield RuleLink(edition, rule, announces, states)


def _states(text: str, rule: RuleInfo, announces: bool) -> bool:
    """A rule that does not say how notes state it trusts its announcements that are on topic."""
    if rule.stated_as:
        return is_stated(text, rule.stated_as)
    return announces and not _sets(rule) and (discusses(text, rule) or not rule.topics)


def _spells_out(text: str, rule: RuleInfo) -> bool:
    """A note that lists a rule's set is judged member by member, by the set-wording check."""
    return any(any(read_spellings(text, named)) for named in _sets(rule))


def _sets(rule: RuleInfo) -> list[NamedSet]:
    return [named for named in vocabulary().sets if named.rule == rule.name]


def _candidates(rule: RuleInfo, announcing: set[int], wordings: list[_Wording]) -> list[_Wording]:
    """The few wordings that are worth reading: they cite its PRs, or begin one of its phrases."""
    stems = (part for group in rule.stated_as for part in group[0].removeprefix("not ").split("|"))
    keys = {rule.name, *(word for stem in stems for word in words(stem)[:1])}
    # A topic's word may end otherwise in a note, as "policy" does in "policies".
    keys |= {word[: max(3, len(word) - 3)] for group in rule.topics for word in words(group[0])[:1]}
    found = {index for key in keys for index, each in enumerate(wordings) if key in each.lower}
    found |= {i for i, each in enumerate(wordings) if not announcing.isdisjoint(each.note.prs)}
    return [wordings[index] for index in sorted(found)]


def _announcing(rule: RuleInfo, facts: Facts) -> set[int]:
    """The pull requests that announced the rule, with their backports."""
    return {member for pr in rule.announced_by for member in facts.lineage.family(pr).members}
