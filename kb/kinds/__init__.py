"""The kinds of subject, one file each. A file's `KIND` is found without being listed anywhere."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache

from kb.kinds.shared.kind import SubjectKind
from kb.model.statements import UNSAID_KIND


@cache
def all_kinds() -> Mapping[str, SubjectKind]:
    """By name. The kind that any name may have comes last, so that the others are tried first."""
    files = [module.name for module in pkgutil.iter_modules(__path__) if not module.ispkg]
    kinds = [importlib.import_module(f"{__name__}.{file}").KIND for file in files]
    return {kind.name: kind for kind in sorted(kinds, key=lambda kind: kind.name == UNSAID_KIND)}


def timeline_kinds() -> list[SubjectKind]:
    """The kinds whose history is stored, and shown by `kb diff`, the site and a command."""
    return [kind for kind in all_kinds().values() if kind.title]
