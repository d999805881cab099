"""What `--fail-on` takes, apart from the rest so that `kb` starts quickly."""

from enum import StrEnum


class FailOn(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NEW = "new"
