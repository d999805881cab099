"""The forms of `kb check`'s report, apart from their renderers so that `kb` starts quickly."""

from enum import StrEnum


class Report(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"
    SARIF = "sarif"
