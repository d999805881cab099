"""Build the sample's story into a real git repository."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

import git

from kb.sample.story import (
    FOLDER,
    MAINLINE,
    BackportStep,
    Files,
    MergeStep,
    TagStep,
    read_files,
    read_story,
)

DOCUMENTS = FOLDER / "documents"

_AUTHOR = "kb sample <sample@kb.invalid>"
_START = 1_640_995_200  # 2022-01-01
_SECONDS_APART = 2 * 24 * 3600


def build_sample(folder: Path) -> Path:
    """Make the empty `folder` a bare repository. Its commit ids are the same on every machine."""
    folder.mkdir(parents=True, exist_ok=True)
    command = git.Git(folder)
    command.update_environment(
        GIT_DIR=str(folder.absolute()), GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1"
    )
    command.init(bare=True, template="", object_format="sha1", initial_branch=MAINLINE)
    with tempfile.TemporaryFile() as stream:
        stream.write(_ImportStream().written().encode())
        stream.seek(0)
        command.fast_import(quiet=True, istream=stream)
    return folder


@dataclass(frozen=True)
class _Tip:
    mark: int
    files: Files


class _ImportStream:
    """The story in the language of `git fast-import`."""

    def __init__(self) -> None:
        self._story = read_story()
        self._commands: list[str] = []
        self._tips: dict[str, _Tip] = {}

    def written(self) -> str:
        self._commit(MAINLINE, "Start the sample", self._story.oldest())
        for step in self._story.steps:
            match step:
                case MergeStep():
                    self._merge_to_mainline(step)
                case BackportStep():
                    self._backport(step)
                case TagStep():
                    self._tag(step)
        tip = self._tips[MAINLINE]
        changelogs = read_files("changelogs", prefix="CHANGELOG/")
        self._commit(MAINLINE, "Publish the changelogs", tip.files | changelogs, tip)
        return "".join(self._commands)

    def _merge_to_mainline(self, change: MergeStep) -> None:
        topic = f"revert-{change.reverts}-topic" if change.reverts else f"topic-{change.pr}"
        self._merge(MAINLINE, change, change.pr, topic, change.title)

    def _backport(self, pick: BackportStep) -> None:
        original = self._story.change(pick.of)
        topic = f"automated-cherry-pick-of-#{pick.of}-upstream-{pick.branch}"
        title = f"Automated cherry pick of #{pick.of}: {original.title}"
        self._merge(pick.branch, original, pick.pr, topic, title)

    def _tag(self, release: TagStep) -> None:
        tip = self._tips.get(release.branch, self._tips[MAINLINE])
        tagged = self._commit(release.branch, f"Release commit for {release.name}", tip.files, tip)
        self._commands.append(f"reset refs/tags/{release.name}\nfrom :{tagged.mark}\n")

    def _merge(self, branch: str, change: MergeStep, pr: int, topic: str, title: str) -> None:
        """Land a change as GitHub does: its own commit, then a merge that names the PR."""
        base = self._tips[branch]
        files = self._story.edited(base.files, change)
        head = self._commit(branch, change.title, files, base)
        message = f"Merge pull request #{pr} from sample-author/{topic}\n\n{title}"
        self._commit(branch, message, files, base, head)

    def _commit(self, branch: str, message: str, files: Files, *parents: _Tip) -> _Tip:
        mark = len(self._commands) + 1
        before = parents[0].files if parents else {}
        lines = [
            f"commit refs/heads/{branch}\nmark :{mark}\n",
            f"committer {_AUTHOR} {_START + mark * _SECONDS_APART} +0000\n",
            _data(f"{message}\n"),
            *(f"from :{parent.mark}\n" for parent in parents[:1]),
            *(f"merge :{parent.mark}\n" for parent in parents[1:]),
            *(f"D {path}\n" for path in before if path not in files),
            *(
                f"M 100644 inline {path}\n{_data(text)}"
                for path, text in files.items()
                if before.get(path) != text
            ),
        ]
        self._commands.append("".join(lines))
        self._tips[branch] = _Tip(mark, files)
        return self._tips[branch]


def _data(text: str) -> str:
    return f"data {len(text.encode())}\n{text}\n"
