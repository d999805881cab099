"""The keys of an object or a configuration as settings.

Only the evidence tells a field from a key that the user chose, so no reader of files can list them.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ingest.cluster.records import Setting
from ingest.cluster.yaml_values import YamlValue
from kb.impact.consequences import Waypoint, subject_of
from kb.impact.judges import judge_of
from kb.model.subjects import Subject

_REMEMBERED = 2**13


class KeyFinder:
    """Follows a file's keys as far as the release at the end of the upgrade has them."""

    def __init__(self, end: Waypoint) -> None:
        self._end = end
        self._field = lru_cache(_REMEMBERED)(self._look_up_field)
        self._is_known = lru_cache(_REMEMBERED)(lambda *key: bool(end.declared(Subject(*key))))

    def below(self, setting: Setting) -> Iterator[Setting]:
        """The keys of a setting's body. A version that is refused as a whole has none."""
        if setting.body is None or not self._is_known(setting.kind, setting.name, setting.owner):
            return iter(())
        if setting.kind == "config-version":
            return self._config_keys(setting, setting.body, "")
        fields: list[Setting] = []
        self._add_fields(f"{setting.owner} {setting.name}", setting.body, fields)
        return iter(fields)

    def _config_keys(self, config: Setting, value: YamlValue, above: str) -> Iterator[Setting]:
        for entries in (item.entries for item in value.items or [value]):
            for key, inner in entries.items():
                path = above + key
                yield Setting("config-key", path, config.name, inner.line, config.owner)
                if self._is_known("config-key", path, config.name):
                    yield from self._config_keys(config, inner, f"{path}.")

    def _add_fields(self, holder: str, value: YamlValue, found: list[Setting]) -> None:
        """Nothing happens to nearly every field of a manifest. Those are left out, for speed."""
        for item in value.items or [value]:
            for key, inner in item.entries.items():
                affected, holds = self._field(holder, key)
                if affected:
                    found.append(replace(affected, line=inner.line))
                if holds:
                    self._add_fields(holds, inner, found)

    def _look_up_field(self, holder: str, key: str) -> tuple[Setting | None, str | None]:
        """The field as a setting if the upgrade affects it, and the type that it holds."""
        version, _, type_name = holder.partition(" ")
        setting = Setting("api-field", f"{type_name}.{key}", version, 0)
        field = self._end.declared(subject_of(setting))
        affected = judge_of(setting.kind)(setting, self._end) is not None
        return setting if affected else None, field.values.get("holds") if field else None
