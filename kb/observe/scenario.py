"""Playing one live part of a rule against a control plane."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from itertools import product
from string import Template
from typing import Any

import jmespath
import msgspec
from jmespath.exceptions import JMESPathError

from kb.model.rules import Cell
from kb.model.value import shorten
from kb.observe.api import ApiResource, Json, NotServedError, RefusedError
from kb.observe.control_plane import ControlPlane
from kb.observe.objects import NODE, pod_object, pod_status
from kb.observe.processes import ProgramError
from kb.rules.definition import has_landed
from kb.rules.live import LivePart, LiveStep, PodStep


class ScenarioError(Exception):
    """The rule file asks for something that cannot be done."""


@dataclass
class LiveCase:
    """One combination of inputs, and what its steps have shown so far."""

    namespace: str
    inputs: dict[str, Cell]
    variables: Json = field(default_factory=dict)
    seen: Json = field(default_factory=dict)
    """What the `read` steps got, by the names that they give."""
    results: dict[str, Cell] = field(default_factory=dict)
    expected: dict[str, Cell] = field(default_factory=dict)
    pods: int = 0

    def value(self, expression: str) -> Any:
        try:
            return jmespath.search(expression, self._names | self.seen)
        except (JMESPathError, TypeError) as error:
            raise ScenarioError(f"`{expression.strip()}` failed: {shorten(str(error))}") from None

    def filled(self, template: Any) -> Any:
        """The template with each `$name` replaced. One that stands alone keeps its type."""
        if isinstance(template, dict):
            return {self.filled(key): self.filled(value) for key, value in template.items()}
        if isinstance(template, list | tuple):
            return [self.filled(value) for value in template]
        if not isinstance(template, str):
            return template
        if template.startswith("$") and template[1:] in self._names:
            return self._names[template[1:]]
        return Template(template).safe_substitute(self._names)

    @property
    def _names(self) -> Json:
        return {"case": self.namespace, **self.inputs, **self.variables}


class Scenario:
    """Each step is done for every case before the next, so that the cases wait together."""

    def __init__(self, part: LivePart, plane: ControlPlane, prefix: str) -> None:
        self.part = part
        rows = enumerate(product(*part.inputs.values()), start=1)
        self.cases = [
            LiveCase(f"{prefix}-{number}", dict(zip(part.inputs, row, strict=True)))
            for number, row in rows
        ]
        self.failure: Exception | None = None
        """Why the steps did not come to their end."""
        self._plane, self._api = plane, plane.api
        waits = (index for index, step in enumerate(part.steps) if step.until)
        self._first_wait = next(waits, len(part.steps))

    def prepare(self) -> None:
        """The steps before the first that waits. They are done before the controllers start."""
        with self._noting_failure():
            for case in self.cases:
                case.expected = self._expected(case)
                self._api.send("POST", "/api/v1/namespaces", {"metadata": {"name": case.namespace}})
            self._play(self.part.steps[: self._first_wait])

    def finish(self) -> None:
        if not self.failure:
            with self._noting_failure():
                self._play(self.part.steps[self._first_wait :])

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except (ProgramError, NotServedError, RefusedError, ScenarioError) as error:
            self.failure = self._plane.exit_error() or error

    def _expected(self, case: LiveCase) -> dict[str, Cell]:
        expected: dict[str, Cell] = {}
        for row in self.part.expect:
            in_force = not row.since or has_landed(row.since, self._plane.release)
            if in_force and (row.when is None or case.value(row.when)):
                expected = case.filled(row.then) | expected
        return expected

    def _play(self, steps: Sequence[LiveStep]) -> None:
        for step, case in product(steps, self.cases):
            if step.when is None or case.value(step.when):
                self._do(step, case)

    def _do(self, step: LiveStep, case: LiveCase) -> None:
        if step.read is not None:
            what = f"`{' '.join((step.until or '').split())}` with {case.inputs}"
            self._plane.wait(what, partial(self._read, step, step.read, case))
            case.results |= {name: _cell(case.value(each)) for name, each in step.results.items()}
            case.variables |= {name: case.value(each) for name, each in step.variables.items()}
            return
        try:
            self._write(step, case)
        except RefusedError as refusal:
            if refusal.status == HTTPStatus.NOT_FOUND:  # no sign of what the release accepts
                raise ScenarioError(str(refusal)) from None
            if step.accepted is None:
                raise
            case.results[step.accepted], case.seen[step.accepted] = False, str(refusal)
        else:
            if step.accepted:
                case.results[step.accepted] = True

    def _write(self, step: LiveStep, case: LiveCase) -> None:
        if step.pod:
            self._run_pod(step.pod, case)
        elif step.create:
            self._create(case.filled(step.create), case)
        elif step.patch:
            changes = case.filled(step.to)
            subresource = "/status" if "status" in changes else ""
            self._api.send("PATCH", self._path(step.patch, case) + subresource, changes)
        elif step.delete:
            self._api.send("DELETE", self._path(step.delete, case))
        elif step.evict:
            version = self._api.resource("Eviction").body_version
            metadata = {"name": case.filled(step.evict).partition("/")[2]}
            eviction = {"apiVersion": version, "kind": "Eviction", "metadata": metadata}
            self._api.send("POST", f"{self._path(step.evict, case)}/eviction", eviction)

    def _create(self, body: Json, case: LiveCase) -> None:
        resource = self._resource(body["kind"])
        typed = body | {"apiVersion": resource.api_version}
        self._api.send("POST", resource.path(case.namespace), typed)

    def _run_pod(self, template: PodStep, case: LiveCase) -> None:
        try:
            pod = msgspec.convert(case.filled(msgspec.to_builtins(template)), PodStep)
        except msgspec.ValidationError as error:
            raise ScenarioError(f"the pod {template.name} cannot be made: {error}") from None
        case.pods += 1
        path = self._path(f"Pod/{pod.name}", case)
        self._create(pod_object(pod), case)
        self._api.send("PATCH", f"{path}/status", pod_status(pod, case.pods))
        if pod.deleting:
            self._api.send("DELETE", path)

    def _read(self, step: LiveStep, sources: Mapping[str, str], case: LiveCase) -> bool:
        case.seen |= {name: self._fetch(source, case) for name, source in sources.items()}
        return step.until is None or bool(case.value(step.until))

    def _fetch(self, source: str, case: LiveCase) -> Any:
        if source == "deletions":
            return self._plane.deletions(case.namespace)
        path = self._path(source, case)
        try:
            found = self._api.get(path)
        except RefusedError as refusal:
            if refusal.status == HTTPStatus.NOT_FOUND:
                return None
            raise
        return _trimmed(found) if "/" in source else list(map(_trimmed, found["items"]))

    def _path(self, source: str, case: LiveCase) -> str:
        kind, _, name = case.filled(source).partition("/")
        return self._resource(kind).path(case.namespace, name)

    def _resource(self, kind: str) -> ApiResource:
        """A case stays in its namespace: a webhook, say, would make the server call an address."""
        resource = self._api.resource(kind)
        if "/" in resource.name or not (resource.namespaced or kind == NODE["kind"]):
            raise ScenarioError(f"a scenario may use namespaced kinds and Node, but not {kind}")
        return resource


def _trimmed(found: Json) -> Json:
    found["metadata"].pop("managedFields", None)
    return found


def _cell(value: Any) -> Cell:
    if value is None:
        return "unset"
    return value if isinstance(value, Cell) else msgspec.json.encode(value).decode()
