"""What makes a setting break or change: one file for each kind, named after it, with a `judge`."""

import importlib
from functools import cache

from kb.impact.consequences import SettingJudge


@cache
def judge_of(kind: str) -> SettingJudge:
    judge: SettingJudge = importlib.import_module(f"{__name__}.{kind.replace('-', '_')}").judge
    return judge
