"""The sample's history as data: what `story.yaml` may say, and the files that it starts from."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

FOLDER = Path(__file__).parent
MAINLINE = "master"

Files = dict[str, str]


class Replacement(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A passage of a file before and after a change. With neither, the change adds the file."""

    path: str
    before: str = ""
    after: str = ""


class MergeStep(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag="change"):
    """A pull request to the mainline."""

    pr: int
    title: str
    edits: tuple[Replacement, ...] = ()
    reverts: int | None = None


class BackportStep(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag="pick"):
    """An automated cherry-pick of an earlier change."""

    pr: int
    of: int
    branch: str


class TagStep(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag="release"):
    """A tag. A branch that is named for the first time leaves the mainline here."""

    name: str
    branch: str


@dataclass(frozen=True)
class Story:
    steps: tuple[MergeStep | BackportStep | TagStep, ...]
    newest: Files
    """The source after the last change. Earlier states come from undoing changes."""

    def change(self, pr: int) -> MergeStep:
        return next(step for step in self.steps if isinstance(step, MergeStep) and step.pr == pr)

    def oldest(self) -> Files:
        files = self.newest
        for step in reversed(self.steps):
            if isinstance(step, MergeStep):
                files = self.edited(files, step, undo=True)
        return files

    def edited(self, files: Files, change: MergeStep, *, undo: bool = False) -> Files:
        """The files with a change made or undone."""
        if change.reverts:
            return self.edited(files, self.change(change.reverts), undo=not undo)
        files = dict(files)
        for edit in reversed(change.edits) if undo else change.edits:
            old, new = (edit.after, edit.before) if undo else (edit.before, edit.after)
            if old or new:
                if files[edit.path].count(old) != 1:
                    raise ValueError(f"#{change.pr} needs {old!r} exactly once in {edit.path}")
                files[edit.path] = files[edit.path].replace(old, new)
            elif undo:
                del files[edit.path]
            else:
                files[edit.path] = self.newest[edit.path]
        return files


def read_story() -> Story:
    text = (FOLDER / "story.yaml").read_bytes()
    steps = msgspec.yaml.decode(text, type=tuple[MergeStep | BackportStep | TagStep, ...])
    return Story(steps, read_files("source") | read_files("components"))


def read_files(name: str, prefix: str = "") -> Files:
    """One of the sample's folders, by the paths that its files have in the repository."""
    root = FOLDER / name
    return {
        prefix + file.relative_to(root).as_posix(): file.read_text(encoding="utf-8")
        for file in sorted(root.rglob("*"))
        if file.is_file()
    }
