"""The page `/metrics`: the metrics that have a sample, and the feature gates among them."""

import re
from dataclasses import dataclass

from prometheus_client.parser import text_string_to_metric_families

from ingest.programs.help import ListedGate

_TYPE = re.compile(r"^# TYPE (\S+) (\w+)$", re.MULTILINE)
_STABILITY = re.compile(r"\[(ALPHA|BETA|STABLE|INTERNAL)\] ")
_BUCKET_LABELS = {"histogram": "le", "summary": "quantile"}
_GATES = "kubernetes_feature_enabled"


@dataclass(frozen=True, slots=True)
class ServedMetric:
    name: str
    type: str
    labels: tuple[str, ...]
    stability: str | None
    text: str


def read_metrics(page: str) -> tuple[list[ServedMetric], list[ListedGate]]:
    typed = dict(_TYPE.findall(page))
    metrics, gates = [], []
    for family in text_string_to_metric_families(_one_sample_each(page)):
        # The parser takes `_total` off a counter's name.
        total = f"{family.name}_total"
        name = total if family.type == "counter" and total in typed else family.name
        labels = {label for sample in family.samples for label in sample.labels}
        labels.discard(_BUCKET_LABELS.get(family.type, ""))
        stability = _STABILITY.match(family.documentation)
        text = family.documentation[stability.end() if stability else 0 :]
        metrics.append(
            ServedMetric(
                name, family.type, tuple(sorted(labels)), stability[1] if stability else None, text
            )
        )
        if name == _GATES:
            gates = [
                ListedGate(sample.labels["name"], sample.labels["stage"], bool(sample.value))
                for sample in family.samples
            ]
    return metrics, gates


def _one_sample_each(page: str) -> str:
    """All samples of a series have the same labels. Old releases have samples for each namespace,
    which take the parser most of a minute. The gates are samples themselves, and all stay."""
    first: dict[str, str] = {}
    for line in page.split("\n"):
        first.setdefault(line if line.startswith(("#", _GATES)) else line.partition("{")[0], line)
    return "\n".join(first.values())
