"""The keys of the configuration files of kubeadm and the components."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from ingest.declarations.reader import Declarations, grouped
from kb.kinds.field import KIND as FIELD
from kb.kinds.shared.kind import Aspect, SubjectKind
from kb.kinds.shared.knowledge import (
    CONFIG_FILES,
)
from kb.kinds.shared.lookup import by_any_name
from kb.kinds.shared.presence import STILL_IN_THE_CODE, absent, present
from kb.kinds.shared.spelling import Near, differs_in_one_word
from kb.kinds.shared.values import known_values, same_default
from kb.model.evidence import EvidenceSource
from kb.model.judgements import Judgement, contradicted
from kb.model.statements import Says, Statement
from kb.model.subjects import Declaration, Subject

EVERY_VERSION = "all"


class ConfigKeyKind(SubjectKind):
    """The name is a path in its exact letter case, such as `logging.format`, and the owner a kind
    of file, such as `KubeletConfiguration`.

    `versions` lists the versions that have the key only where some lack it, so that a version
    that comes or goes does not change every key.
    """

    name = "config-key"
    noun = "config key"
    title = "Config keys"
    example = "cgroupDriver"
    nouns = (
        r"config(?:uration)?(?: file)? (?:option|setting|key|field|parameter)s?"
        r"|(?:kubelet|kube-scheduler|kube-proxy) (?:option|setting)s?"
    )
    is_owned_by_types = True
    aspects: ClassVar = {
        Says.DEFAULT: Aspect("field-default", "default", same_default, "defaults to {}".format)
    }

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        for kind, files in grouped(code.configs, lambda config: config.kind).items():
            # The newest version that has a key gives its place and its default.
            keys = {path: field for file in files for path, field in file.keys.items()}
            for path, field in keys.items():
                versions = [file.group_version for file in files if path in file.keys]
                values = known_values(
                    versions=EVERY_VERSION if len(versions) == len(files) else tuple(versions),
                    default=field.default,
                    deprecated=field.deprecated,
                )
                aliases = (field.name, field.go_name)
                yield Declaration(
                    Subject(self.name, path, kind), values, field.place, kind, aliases
                )

    def fits(self, term: str) -> bool:
        return "-" not in term and "_" not in term

    def find(self, statement: Statement, source: EvidenceSource) -> Sequence[Declaration]:
        """By its path or its last step. The files that kb does not list still have fields."""
        keys = by_any_name(source, self.name)
        listed = [found for spelling in statement.spellings for found in keys.get(spelling, ())]
        return listed or FIELD.find(statement, source)

    def belongs(self, found: Declaration, statement: Statement, source: EvidenceSource) -> bool:
        """The note may name the kind of file, or the program that reads it."""
        file = CONFIG_FILES.get(statement.subject.owner, statement.subject.owner)
        is_known_file = found.subject.kind == self.name and file in source.listing("config-version")
        return found.owner == file or not is_known_file

    def judge_name(self, statement: Statement, source: EvidenceSource) -> Judgement:
        """Programs refuse a key in another letter case, and its name in Go."""
        written, keys = statement.spellings[-1], by_any_name(source, self.name)
        if found := keys.get(written):
            key = found[0].aliases[0]
            if written.endswith(key):
                return present(self.noun, found[0])
            reason = f"{written} is the name in Go; in a configuration file it is {key}"
            return contradicted(reason, found[0].place, key, certain=False)
        fields = source.listing(FIELD.name)
        alike = [name for name in fields if differs_in_one_word(written, name)]
        if len(alike) == 1 and not FIELD.find(statement, source):
            near = Near(alike[0], slip=False)
            return absent(statement, source, self.noun, near, fields[near.name][0].place)
        return FIELD.judge_name(statement, source)

    def remains(self, statement: Statement, source: EvidenceSource) -> Judgement | None:
        """Another file, or an older version of this one, may keep the key."""
        return STILL_IN_THE_CODE if self.owned(statement, source) else None

    def is_sure(self, statement: Statement, found: Declaration, source: EvidenceSource) -> bool:
        return False

    def is_surely_old(self, statement: Statement, before: EvidenceSource) -> bool:
        return False


KIND = ConfigKeyKind()
