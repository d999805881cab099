"""Metrics, with their stability and labels."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from ingest.declarations.deprecation import replacement_in
from ingest.declarations.layout import parent
from ingest.declarations.reader import Declarations
from kb.kinds.shared.kind import Aspect, SubjectKind
from kb.kinds.shared.knowledge import (
    COMPONENTS,
    MULTI_COMMAND,
    OTHER_METRIC_PREFIXES,
    OWN_METRIC_PREFIXES,
    SERIES_SUFFIXES,
)
from kb.kinds.shared.lookup import by_any_name, by_pattern, program_name
from kb.kinds.shared.presence import STILL_IN_THE_CODE, absent, closest, present, used
from kb.kinds.shared.spelling import nearest
from kb.kinds.shared.values import known_values, same_stage
from kb.model.evidence import EvidenceSource
from kb.model.judgements import Judgement, unchecked
from kb.model.statements import Doubt, Says, Statement
from kb.model.subjects import Declaration, Subject


def _has_label(label: str, labels: str) -> bool:
    return label in labels.split(",")


def _with_labels(labels: str) -> str:
    return f"has the labels {labels.replace(',', ', ')}" if labels else "has no labels"


def _likeliest_label(label: str, labels: str) -> str | None:
    names = list(filter(None, labels.split(",")))
    near = nearest(label, names)
    return near.name if near else next((n for n in names if n in label or label in n), None)


class MetricKind(SubjectKind):
    name = noun = "metric"
    title = "Metrics"
    example = "apiserver_request_total"
    nouns = (
        r"(?:(?:counter|gauge|histogram) )?metrics?(?! label)(?: names?)?"
        r"|counters?|gauges?|histograms?"
    )
    aspects: ClassVar = {
        Says.STAGE: Aspect("metric-stage", "stability", same_stage),
        Says.LABEL: Aspect("metric-label", "labels", _has_label, _with_labels, _likeliest_label),
    }

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        for metrics in code.metrics.values():
            for metric in metrics:
                values = known_values(
                    type=metric.type or None,
                    labels=metric.labels and tuple(sorted(metric.labels)),
                    stability=metric.stability,
                    deprecated=metric.deprecated_in is not None,
                    deprecated_in=metric.deprecated_in and metric.deprecated_in.rpartition(".")[0],
                    replacement=metric.deprecated_in and replacement_in(metric.help),
                )
                subject = Subject(self.name, metric.name)
                programs = code.programs_linking(parent(metric.place.path))
                found = Declaration(subject, values, metric.place, metric.help, metric.short_names)
                yield replace(found, programs=programs)

    def is_relied_on(self, owner: str, values: Mapping[str, str]) -> bool:
        return values.get("stability") == "STABLE"

    def fits(self, term: str) -> bool:
        return "_" in term

    def recognises(self, statement: Statement, source: EvidenceSource) -> bool:
        return self.fits(statement.term) and bool(self.find(statement, source))

    def find(self, statement: Statement, source: EvidenceSource) -> Sequence[Declaration]:
        """With or without namespace, subsystem and the suffix of a histogram's series."""
        written = statement.spellings[-1]
        for name in dict.fromkeys((written, *map(written.removesuffix, SERIES_SUFFIXES))):
            metrics = (
                source.listing(self.name).get(name)
                or by_any_name(source, self.name).get(name)
                or by_pattern(name, source, self.name)
            )
            if name != written:
                metrics = [m for m in metrics if m.values.get("type") not in ("counter", "gauge")]
            if metrics:
                return metrics
        return ()

    def belongs(self, found: Declaration, statement: Statement, source: EvidenceSource) -> bool:
        """A program has no metric whose code it does not link. Notes on kubeadm speak of others."""
        program = program_name(statement.subject.owner)
        is_said = (
            statement.owner_is_stated and program in COMPONENTS and program not in MULTI_COMMAND
        )
        return not (is_said and found.programs) or found.belongs_to(program)

    def judge_name(self, statement: Statement, source: EvidenceSource) -> Judgement:
        if metrics := self.find(statement, source):
            return present(self.noun, metrics[0])
        name = statement.spellings[-1]
        if source.uses(name):
            return used(name, source)
        if name.startswith(OTHER_METRIC_PREFIXES):
            statement = replace(statement, doubt=statement.doubt or Doubt.FOREIGN)
        elif statement.doubt is Doubt.FOREIGN and name.startswith(OWN_METRIC_PREFIXES):
            statement = replace(statement, doubt=None)
        return absent(statement, source, self.noun, *closest(name, by_any_name(source, self.name)))

    def remains(self, statement: Statement, source: EvidenceSource) -> Judgement | None:
        metrics = self.find(statement, source)
        if any(metric.values.get("deprecated") == "true" for metric in metrics):
            return unchecked("the metric is still declared, but as deprecated, which may hide it")
        if metrics and all(metric.name != statement.term for metric in metrics):
            return STILL_IN_THE_CODE
        return super().remains(statement, source)

    def is_sure(self, statement: Statement, found: Declaration, source: EvidenceSource) -> bool:
        """A plain word may describe a label rather than name it."""
        if statement.says is not Says.LABEL or "_" in statement.value:
            return True
        near = nearest(statement.value, found.values["labels"].split(","))
        return bool(near and near.slip)


KIND = MetricKind()
